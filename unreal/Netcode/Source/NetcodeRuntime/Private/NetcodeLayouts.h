// A schema's structs, by name. They are looked up as FNames, since a packaged game does not keep an FName's case.
#pragma once

#include "CoreMinimal.h"
#include "NetcodeLibrary.h"

/** Loads the library, and compiles a schema file whose path is from the project's Content folder. It logs a failure. */
std::optional<netcode::Schema> LoadNetcodeSchema(const FString& SchemaFile);

/** Where one scalar or vector lies in a struct. The kind and the count are those of netcode_value_info_t. */
struct FNetcodeValue
{
	int32 Kind = 0;
	int32 Count = 0;
	uint32 Offset = 0;
	bool bAngle = false;
	bool bEvent = false;

	/** If the value is a list's count, the list's capacity. Otherwise it is 0. */
	int32 ListCapacity = 0;

	TArray<FString> EnumValues;
};

struct FNetcodeLayout
{
	FName Name;
	int32 Kind = 0;
	int32 Type = 0;
	int32 StructIndex = 0;
	int32 Bytes = 0;
	TArray<uint8> Defaults;
	TMap<FName, FNetcodeValue> Values;

	/** The fields of a record type's transform, by NETCODE_TRANSFORM part. Each is None if there is no such part. */
	FName TransformFields[NETCODE_TRANSFORM_PARENT + 1];
};

class FNetcodeLayouts
{
public:
	explicit FNetcodeLayouts(const netcode::Schema& Schema);

	/** The kind is a NETCODE_STRUCT. Each returns null if there is no such struct. */
	const FNetcodeLayout* Find(int32 Kind, int32 Type) const;
	const FNetcodeLayout* Find(int32 Kind, FName Name) const;

	/** Like Find, but logs a name that is not in the schema. */
	const FNetcodeLayout* Require(int32 Kind, FName Name) const;

private:
	// Each is by kind.
	TMap<int32, FNetcodeLayout> Layouts[NETCODE_STRUCT_INPUT + 1];
	TMap<FName, int32> Types[NETCODE_STRUCT_INPUT + 1];
};
