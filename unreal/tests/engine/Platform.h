// Stand-ins for the log, the clock, files, plugins and modules. Tests steer them through namespace StandIn.
#pragma once

#include "Containers.h"

#include <atomic>
#include <cstdio>
#include <dlfcn.h>
#include <fstream>
#include <mutex>

#define PLATFORM_WINDOWS 0
#define WITH_EDITOR 1
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END

namespace StandIn
{
inline std::atomic<double> Now{1000};
inline bool bForkRequested = false, bForkedChild = false;
inline FString PluginDir, ContentDir, SavedDir;
inline std::vector<std::string> Log; // of warnings and errors

enum class EVerbosity
{
	Fatal,
	Error,
	Warning,
	Log,
};

inline std::string Show(const TCHAR* Text)
{
	return Text ? TCHAR_TO_UTF8(Text) : "";
}
inline std::string Show(int64 Number)
{
	return std::to_string(Number);
}

template <class... A> void Write(EVerbosity Verbosity, const TCHAR* Format, A... Arguments)
{
	std::string Line = Show(Format);
	size_t At = 0;
	for (const std::string& Shown : std::vector<std::string>{Show(Arguments)...})
	{
		At = Line.find('%', At);
		Line.replace(At, Line.find_first_of("sd", At) - At + 1, Shown);
		At += Shown.size();
	}
	if (Verbosity != EVerbosity::Log)
	{
		Log.push_back(Line);
	}
	if (Verbosity == EVerbosity::Fatal)
	{
		std::fprintf(stderr, "%s\n", Line.c_str());
		std::abort();
	}
}
}

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most) extern int Name
#define DEFINE_LOG_CATEGORY(Name) int Name
#define UE_LOG(Category, Verbosity, ...) \
	{ \
		(void)Category, StandIn::Write(StandIn::EVerbosity::Verbosity, __VA_ARGS__); \
	}
#define UE_CLOG(Condition, ...) \
	{ \
		if (Condition) \
			UE_LOG(__VA_ARGS__) \
	}

using FCriticalSection = std::recursive_mutex;

struct FScopeLock : std::lock_guard<FCriticalSection>
{
	explicit FScopeLock(FCriticalSection* Section) : lock_guard(*Section) {}
};

struct FPlatformTime
{
	static double Seconds() { return StandIn::Now; }
};

struct FPlatformProcess
{
	static void* GetDllHandle(const TCHAR* Path) { return dlopen(TCHAR_TO_UTF8(Path), RTLD_LAZY | RTLD_GLOBAL); }
	static void* GetDllExport(void* Handle, const TCHAR* Name) { return dlsym(Handle, TCHAR_TO_UTF8(Name)); }
};

struct FForkProcessHelper
{
	static bool IsForkRequested() { return StandIn::bForkRequested; }
	static bool IsForkedChildProcess() { return StandIn::bForkedChild; }
};

struct FPaths
{
	static FString Combine(const FString& Folder, const FString& File) { return Folder + TEXT("/") + File; }
	static FString ProjectContentDir() { return StandIn::ContentDir; }
	static FString ProjectSavedDir() { return StandIn::SavedDir; }
	static FString ConvertRelativePathToFull(const FString& Path) { return ConvertRelativePathToFull(TEXT("."), Path); }
	static FString ConvertRelativePathToFull(const FString& Base, const FString& Path)
	{
		return **Path == u'/' ? Path : Combine(Base, Path);
	}
};

struct FFileHelper
{
	static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Path)
	{
		std::ifstream File(TCHAR_TO_UTF8(Path), std::ios::binary);
		for (char Byte; File.get(Byte);)
		{
			Result.Add(static_cast<uint8>(Byte));
		}
		return File.is_open();
	}
};

inline int32 HexToBytes(const FString& Hex, uint8* OutBytes)
{
	const std::string Digits = TCHAR_TO_UTF8(*Hex);
	for (size_t At = 0; At < Digits.size(); At += 2)
	{
		OutBytes[At / 2] = static_cast<uint8>(std::stoi(Digits.substr(At, 2), nullptr, 16));
	}
	return static_cast<int32>(Digits.size() / 2);
}

struct FBase64
{
	static constexpr std::u16string_view Alphabet = u"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	static FString Encode(const uint8* Source, uint32 Length)
	{
		std::u16string Text;
		for (uint32 Bit = 0; Bit < Length * 8; Bit += 6)
		{
			const uint32 Pair = Source[Bit / 8] << 8 | (Bit / 8 + 1 < Length ? Source[Bit / 8 + 1] : 0);
			Text += Alphabet[Pair >> (10 - Bit % 8) & 63];
		}
		return Text.append(-Text.size() % 4, u'=').c_str();
	}

	static bool Decode(const FString& Source, TArray<uint8>& OutBytes)
	{
		uint32 Pending = 0, Bits = 0;
		for (const TCHAR* Letter = *Source; *Letter && *Letter != u'='; ++Letter)
		{
			const size_t Digit = Alphabet.find(*Letter);
			if (Digit == Alphabet.npos)
			{
				return false;
			}
			Pending = Pending << 6 | static_cast<uint32>(Digit);
			if ((Bits += 6) >= 8)
			{
				OutBytes.Add(static_cast<uint8>(Pending >> (Bits -= 8)));
			}
		}
		return true;
	}
};

struct IPlugin
{
	FString GetBaseDir() const { return StandIn::PluginDir; }
};

struct IPluginManager
{
	static IPluginManager Get() { return {}; }
	TSharedPtr<IPlugin> FindPlugin(const FString& Name)
	{
		return Name == TEXT("Netcode") ? MakeShared<IPlugin>() : TSharedPtr<IPlugin>();
	}
};

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
	virtual bool SupportsDynamicReloading() { return true; }
};

IModuleInterface& InitializeModule();
#define IMPLEMENT_MODULE(Class, Name) \
	IModuleInterface& InitializeModule() \
	{ \
		static Class Module; \
		return Module; \
	}
