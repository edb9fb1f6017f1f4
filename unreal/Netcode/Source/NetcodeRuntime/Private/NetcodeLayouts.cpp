#include "NetcodeLayouts.h"

#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#include <cstdlib>

std::optional<netcode::Schema> LoadNetcodeSchema(const FString& SchemaFile)
{
	if (!FNetcodeLibrary::Load())
	{
		return std::nullopt;
	}
	const FString Path = FPaths::Combine(FPaths::ProjectContentDir(), SchemaFile);
	TArray<uint8> Text;
	if (!FFileHelper::LoadFileToArray(Text, *Path))
	{
		UE_LOG(LogNetcode, Warning, TEXT("Cannot read %s. Is its folder among the non-asset directories to package?"),
		       *Path);
		return std::nullopt;
	}
	netcode::Result<netcode::Schema> Schema =
	    netcode::Schema::create_named(TCHAR_TO_UTF8(*SchemaFile), {Text.GetData(), static_cast<size_t>(Text.Num())});
	if (!Schema)
	{
		return std::nullopt;
	}
	return MoveTemp(*Schema);
}

static FNetcodeValue DescribeNetcodeValue(const netcode::Schema& Schema, const netcode::ValueInfo& Info)
{
	FNetcodeValue Value;
	Value.Kind = Info.kind;
	Value.Count = Info.count;
	Value.Offset = Info.offset;
	Value.bAngle = std::string_view(Info.type_name) == "angle";
	Value.bEvent = Info.is_event != 0;
	for (int32 Index = 0; Info.kind == NETCODE_KIND_ENUM && Index < Info.count; ++Index)
	{
		Value.EnumValues.Add(FString(UTF8_TO_TCHAR(Schema.member_name(Info.type_name, Index)->c_str())));
	}
	return Value;
}

// Reflection gives a list's capacity only by its items, which come after its count and in order.
static void NoteNetcodeListItems(FNetcodeLayout& Layout, const std::string& Path)
{
	for (size_t Bracket = Path.find('['); Bracket != Path.npos; Bracket = Path.find('[', Bracket + 1))
	{
		if (FNetcodeValue* Count = Layout.Values.Find(FName((Path.substr(0, Bracket) + ".count").c_str())))
		{
			Count->ListCapacity = std::atoi(Path.c_str() + Bracket + 1) + 1;
		}
	}
}

FNetcodeLayouts::FNetcodeLayouts(const netcode::Schema& Schema)
{
	int32 StructIndex = 0;
	for (const netcode::StructInfo& Struct : Schema.structs())
	{
		// A response goes by the name of its message, which comes before it.
		const FName Name = Struct.kind == NETCODE_STRUCT_RESPONSE ? Find(NETCODE_STRUCT_MESSAGE, Struct.type)->Name
		                                                          : FName(Struct.name);
		Types[Struct.kind].Add(Name, Struct.type);

		FNetcodeLayout& Layout = Layouts[Struct.kind].Add(Struct.type);
		Layout.Name = Name;
		Layout.Kind = Struct.kind;
		Layout.Type = Struct.type;
		Layout.StructIndex = StructIndex;
		Layout.Bytes = static_cast<int32>(Struct.bytes);
		Layout.Defaults.SetNumZeroed(Layout.Bytes);
		Schema.defaults(StructIndex, Layout.Defaults.GetData(), Struct.bytes);
		for (const netcode::ValueInfo& Info : Schema.values(StructIndex++).value())
		{
			Layout.Values.Add(FName(Info.path), DescribeNetcodeValue(Schema, Info));
			NoteNetcodeListItems(Layout, Info.path);
			if (Info.transform_part != NETCODE_TRANSFORM_NONE)
			{
				Layout.TransformFields[Info.transform_part] = FName(Info.path);
			}
		}
	}
}

const FNetcodeLayout* FNetcodeLayouts::Find(int32 Kind, int32 Type) const
{
	return Layouts[Kind].Find(Type);
}

const FNetcodeLayout* FNetcodeLayouts::Find(int32 Kind, FName Name) const
{
	const int32* Type = Types[Kind].Find(Name);
	return Type ? Find(Kind, *Type) : nullptr;
}

const FNetcodeLayout* FNetcodeLayouts::Require(int32 Kind, FName Name) const
{
	const FNetcodeLayout* Layout = Find(Kind, Name);
	const TCHAR* What = Kind == NETCODE_STRUCT_RECORD    ? TEXT("record type")
	                    : Kind == NETCODE_STRUCT_MESSAGE ? TEXT("message")
	                                                     : TEXT("response to");
	UE_CLOG(!Layout, LogNetcode, Warning, TEXT("The schema has no %s %s."), What, *Name.ToString());
	return Layout;
}
