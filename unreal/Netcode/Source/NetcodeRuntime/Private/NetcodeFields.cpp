#include "NetcodeFields.h"

#include "NetcodeCodecSchema.h"
#include "NetcodeGame.h"

/** One value of some fields, found for the length of a call. It is false if it cannot be used. */
struct FNetcodeField
{
	enum EAccess
	{
		Reading,
		Writing,
	};

	using FAccepts = bool (*)(const FNetcodeValue&);

	FNetcodeField(const FNetcodeFields& Fields, FName Name, FAccepts Accepts, EAccess Access)
	{
		uint8* const Struct = Locate(Fields);
		if (!Struct)
		{
			return;
		}
		Value = Fields.Layout->Values.Find(Name);
		const TCHAR* Problem = nullptr;
		if (!Value)
		{
			Problem = TEXT("is not in the schema");
		}
		else if (!Accepts(*Value))
		{
			Problem = TEXT("is of another type");
		}
		else if (Access == Writing && Fields.bDrawn)
		{
			Problem = TEXT("cannot be written as it is drawn");
		}
		UE_CLOG(Problem != nullptr, LogNetcode, Warning, TEXT("%s.%s %s."), *Fields.Layout->Name.ToString(),
		        *Name.ToString(), Problem);
		Memory = Problem ? nullptr : Struct + Value->Offset;
		Space = Fields.Game.IsValid() ? Fields.Game->Space : Fields.CodecSchema->Space;
		if (Memory && Access == Writing && Fields.Game.IsValid() && Fields.Game->IsLocalInput(Fields))
		{
			InputOf = Fields.Game.Get();
			InputOf->MarkLocalInputChanged();
		}
	}

	static uint8* Locate(const FNetcodeFields& Fields)
	{
		if (Fields.Bytes.IsValid())
		{
			return Fields.Bytes->GetData();
		}
		if (!Fields.Layout || !Fields.Game->Session)
		{
			return nullptr;
		}
		const netcode::Record Record = Fields.Game->Session.record(Fields.RecordId);
		return static_cast<uint8*>(Fields.bDrawn ? const_cast<void*>(Record.drawn()) : Record.data());
	}

	static bool IsBool(const FNetcodeValue& Of) { return Of.Kind == NETCODE_KIND_BOOL; }
	static bool IsWide(const FNetcodeValue& Of) { return Of.Kind == NETCODE_KIND_INT64 || Of.Kind == NETCODE_KIND_REF; }
	static bool IsInt(const FNetcodeValue& Of)
	{
		return IsWide(Of) || Of.Kind == NETCODE_KIND_INT || Of.Kind == NETCODE_KIND_ENUM ||
		       Of.Kind == NETCODE_KIND_FLAGS;
	}
	static bool IsReal(const FNetcodeValue& Of)
	{
		return Of.Kind == NETCODE_KIND_FLOAT || Of.Kind == NETCODE_KIND_DOUBLE;
	}
	static bool IsFloat(const FNetcodeValue& Of) { return IsReal(Of) && Of.Count == 1; }
	static bool IsVector(const FNetcodeValue& Of) { return IsReal(Of) && (Of.Count == 2 || Of.Count == 3); }
	static bool IsRotation(const FNetcodeValue& Of) { return IsReal(Of) && (Of.bAngle || Of.Count == 4); }
	static bool IsText(const FNetcodeValue& Of) { return Of.Kind == NETCODE_KIND_TEXT || Of.Kind == NETCODE_KIND_ENUM; }
	static bool IsBytes(const FNetcodeValue& Of) { return Of.Kind == NETCODE_KIND_BYTES; }

	explicit operator bool() const { return Memory != nullptr; }

	template <class T> T Load(int32 Index = 0) const
	{
		T Loaded;
		FMemory::Memcpy(&Loaded, Memory + Index * sizeof(T), sizeof(T));
		return Loaded;
	}

	template <class T> bool Store(T Stored, int32 Index = 0) const
	{
		FMemory::Memcpy(Memory + Index * sizeof(T), &Stored, sizeof(T));
		return true;
	}

	template <class T> bool StoreButtons(T Buttons) const
	{
		if (!InputOf)
		{
			return Store(Buttons);
		}
		InputOf->WriteLocalButtons(*Value, Buttons);
		return true;
	}

	bool Fits(int64 Integer) const
	{
		if (Value->Kind == NETCODE_KIND_FLAGS)
		{
			return Integer >= 0 && Integer < int64{1} << Value->Count;
		}
		if (Value->Kind == NETCODE_KIND_ENUM)
		{
			return Integer >= 0 && Integer < Value->Count;
		}
		if (Value->ListCapacity > 0)
		{
			return Integer >= 0 && Integer <= Value->ListCapacity;
		}
		return Integer == static_cast<int32>(Integer);
	}

	// A component that the value lacks reads as 0, and is not written.
	double Real(int32 Index) const
	{
		if (Index >= Value->Count)
		{
			return 0;
		}
		return Value->Kind == NETCODE_KIND_FLOAT ? Load<float>(Index) : Load<double>(Index);
	}

	bool StoreReals(double X, double Y = 0, double Z = 0, double W = 0) const
	{
		const double Components[] = {X, Y, Z, W};
		for (int32 Index = 0; Index < Value->Count; ++Index)
		{
			Value->Kind == NETCODE_KIND_FLOAT ? Store(static_cast<float>(Components[Index]), Index)
			                                  : Store(Components[Index], Index);
		}
		return true;
	}

	FVector Vector() const { return FVector(Real(0), Real(1), Real(2)); }
	bool StoreVector(const FVector& Stored) const { return StoreReals(Stored.X, Stored.Y, Stored.Z); }

	const FNetcodeValue* Value = nullptr;
	uint8* Memory = nullptr;
	FNetcodeSpace Space;

	// It is null unless the value is being written, and is part of this game's local input.
	FNetcodeGame* InputOf = nullptr;
};

bool UNetcodeFieldLibrary::HasFields(const FNetcodeFields& Fields)
{
	return FNetcodeField::Locate(Fields) != nullptr;
}

bool UNetcodeFieldLibrary::GetBool(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsBool, FNetcodeField::Reading);
	return Field && Field.Load<uint8>() != 0;
}

bool UNetcodeFieldLibrary::SetBool(const FNetcodeFields& Fields, FName Name, bool bValue)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsBool, FNetcodeField::Writing);
	return Field && Field.StoreButtons<uint8>(bValue);
}

int64 UNetcodeFieldLibrary::GetInt(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsInt, FNetcodeField::Reading);
	if (!Field)
	{
		return 0;
	}
	if (Field.Value->Kind == NETCODE_KIND_FLAGS)
	{
		return Field.Load<uint32>();
	}
	return FNetcodeField::IsWide(*Field.Value) ? Field.Load<int64>() : Field.Load<int32>();
}

bool UNetcodeFieldLibrary::SetInt(const FNetcodeFields& Fields, FName Name, int64 Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsInt, FNetcodeField::Writing);
	if (!Field)
	{
		return false;
	}
	if (FNetcodeField::IsWide(*Field.Value))
	{
		return Field.Store(Value);
	}
	if (!Field.Fits(Value))
	{
		UE_LOG(LogNetcode, Warning, TEXT("%lld does not fit in %s."), Value, *Name.ToString());
		return false;
	}
	const uint32 Bits = static_cast<uint32>(Value);
	return Field.Value->Kind == NETCODE_KIND_FLAGS ? Field.StoreButtons(Bits) : Field.Store(Bits);
}

double UNetcodeFieldLibrary::GetFloat(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsFloat, FNetcodeField::Reading);
	return Field ? Field.Real(0) : 0;
}

bool UNetcodeFieldLibrary::SetFloat(const FNetcodeFields& Fields, FName Name, double Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsFloat, FNetcodeField::Writing);
	return Field && Field.StoreReals(Value);
}

FString UNetcodeFieldLibrary::GetText(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsText, FNetcodeField::Reading);
	if (!Field)
	{
		return FString();
	}
	if (Field.Value->Kind == NETCODE_KIND_ENUM)
	{
		const int32 Index = Field.Load<int32>();
		return Field.Value->EnumValues.IsValidIndex(Index) ? Field.Value->EnumValues[Index] : FString();
	}
	// The game may have filled a row with no zero at its end.
	const std::string Text(reinterpret_cast<const char*>(Field.Memory), static_cast<size_t>(Field.Value->Count));
	return FString(UTF8_TO_TCHAR(Text.c_str()));
}

bool UNetcodeFieldLibrary::SetText(const FNetcodeFields& Fields, FName Name, const FString& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsText, FNetcodeField::Writing);
	if (!Field)
	{
		return false;
	}
	if (Field.Value->Kind == NETCODE_KIND_ENUM)
	{
		const int32 Index = Field.Value->EnumValues.Find(Value);
		UE_CLOG(Index == INDEX_NONE, LogNetcode, Warning, TEXT("%s is not a value of %s."), *Value, *Name.ToString());
		return Index != INDEX_NONE && Field.Store(Index);
	}
	const std::string Text = TCHAR_TO_UTF8(*Value);
	const size_t Room = static_cast<size_t>(Field.Value->Count);
	if (Text.size() > Room)
	{
		UE_LOG(LogNetcode, Warning, TEXT("%d bytes of text do not fit in %s."), static_cast<int32>(Text.size()),
		       *Name.ToString());
		return false;
	}
	FMemory::Memzero(Field.Memory, Room + 1);
	FMemory::Memcpy(Field.Memory, Text.data(), Text.size());
	return true;
}

TArray<uint8> UNetcodeFieldLibrary::GetBytes(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsBytes, FNetcodeField::Reading);
	TArray<uint8> Bytes;
	if (Field)
	{
		const uint32 Count = FMath::Min(Field.Load<uint32>(), static_cast<uint32>(Field.Value->Count));
		Bytes.Append(Field.Memory + sizeof(uint32), static_cast<int32>(Count));
	}
	return Bytes;
}

bool UNetcodeFieldLibrary::SetBytes(const FNetcodeFields& Fields, FName Name, const TArray<uint8>& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsBytes, FNetcodeField::Writing);
	if (!Field)
	{
		return false;
	}
	if (Value.Num() > Field.Value->Count)
	{
		UE_LOG(LogNetcode, Warning, TEXT("%d bytes do not fit in %s."), Value.Num(), *Name.ToString());
		return false;
	}
	for (int32 Index = 0; Index < Field.Value->Count; ++Index)
	{
		Field.Memory[sizeof(uint32) + Index] = Index < Value.Num() ? Value[Index] : 0;
	}
	return Field.Store(static_cast<uint32>(Value.Num()));
}

FVector UNetcodeFieldLibrary::GetVector(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Reading);
	return Field ? Field.Vector() : FVector::ZeroVector;
}

bool UNetcodeFieldLibrary::SetVector(const FNetcodeFields& Fields, FName Name, const FVector& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Writing);
	return Field && Field.StoreVector(Value);
}

FVector UNetcodeFieldLibrary::GetLocation(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Reading);
	return Field ? Field.Space.LocationToUnreal(Field.Vector()) : FVector::ZeroVector;
}

bool UNetcodeFieldLibrary::SetLocation(const FNetcodeFields& Fields, FName Name, const FVector& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Writing);
	return Field && Field.StoreVector(Field.Space.LocationFromUnreal(Value));
}

FVector UNetcodeFieldLibrary::GetDirection(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Reading);
	return Field ? Field.Space.DirectionToUnreal(Field.Vector()) : FVector::ZeroVector;
}

bool UNetcodeFieldLibrary::SetDirection(const FNetcodeFields& Fields, FName Name, const FVector& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsVector, FNetcodeField::Writing);
	return Field && Field.StoreVector(Field.Space.DirectionFromUnreal(Value));
}

FRotator UNetcodeFieldLibrary::GetRotation(const FNetcodeFields& Fields, FName Name)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsRotation, FNetcodeField::Reading);
	if (!Field)
	{
		return FRotator::ZeroRotator;
	}
	const FQuat Rotation = Field.Value->bAngle ? FQuat(FVector(0, 0, 1), Field.Real(0))
	                                           : FQuat(Field.Real(0), Field.Real(1), Field.Real(2), Field.Real(3));
	return Field.Space.RotationToUnreal(Rotation).GetNormalized().Rotator();
}

bool UNetcodeFieldLibrary::SetRotation(const FNetcodeFields& Fields, FName Name, const FRotator& Value)
{
	const FNetcodeField Field(Fields, Name, FNetcodeField::IsRotation, FNetcodeField::Writing);
	if (!Field)
	{
		return false;
	}
	const FQuat Rotation = Field.Space.RotationFromUnreal(Value.Quaternion());
	if (Field.Value->bAngle)
	{
		const FVector Heading = Rotation.RotateVector(FVector(1, 0, 0));
		return Field.StoreReals(FMath::Atan2(Heading.Y, Heading.X));
	}
	return Field.StoreReals(Rotation.X, Rotation.Y, Rotation.Z, Rotation.W);
}
