// A schema with no session, which a codec and its fields share.
#pragma once

#include "CoreMinimal.h"
#include "NetcodeLayouts.h"
#include "NetcodeSpace.h"

struct FNetcodeCodecSchema
{
	FNetcodeCodecSchema(netcode::Schema InSchema, const FNetcodeSpace& InSpace)
	    : Schema(MoveTemp(InSchema)), Layouts(Schema), Space(InSpace)
	{
		for (const netcode::StructInfo& Struct : Schema.structs())
		{
			Structs.Add(FName(Struct.name), Layouts.Find(Struct.kind, Struct.type));
		}
	}

	const netcode::Schema Schema;
	const FNetcodeLayouts Layouts;
	const FNetcodeSpace Space;
	TMap<FName, const FNetcodeLayout*> Structs;
};
