// The schema's codec with no session, for Blueprints. C++ can use netcode::Schema instead.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "NetcodeFields.h"
#include "NetcodeSpace.h"
#include "NetcodeCodec.generated.h"

/** Refers to a schema that LoadCodec has compiled. Keep it in a variable. */
USTRUCT(BlueprintType)
struct NETCODERUNTIME_API FNetcodeCodec
{
	GENERATED_BODY()

private:
	friend class UNetcodeCodecLibrary;

	TSharedPtr<FNetcodeCodecSchema> Schema;
};

/**
 * A struct is named after a record type or a message type. A response is named as in "BuyResponse", and the input is
 * "Input". A call that fails returns false or no fields. It logs why, unless the cause is malformed data, which anyone
 * can send.
 */
UCLASS()
class NETCODERUNTIME_API UNetcodeCodecLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Compiles a schema file, whose path is from the project's Content folder. Locations are converted by Space. */
	UFUNCTION(BlueprintCallable, Category = "Netcode|Codec", meta = (AutoCreateRefTerm = "Space"))
	static bool LoadCodec(const FString& SchemaFile, const FNetcodeSpace& Space, FNetcodeCodec& Codec);

	/** Makes a struct's fields, with the schema's defaults. */
	UFUNCTION(BlueprintCallable, Category = "Netcode|Codec")
	static FNetcodeFields MakeStruct(const FNetcodeCodec& Codec, FName StructName);

	/** Copies fields from MakeStruct or DecodeStruct, as for a baseline. Later changes to one leave the other alone. */
	UFUNCTION(BlueprintCallable, Category = "Netcode|Codec")
	static FNetcodeFields CopyStruct(const FNetcodeFields& Fields);

	/** Encodes fields from MakeStruct or DecodeStruct. With a baseline that the receiver has too, it may be a delta. */
	UFUNCTION(BlueprintCallable, Category = "Netcode|Codec", meta = (AutoCreateRefTerm = "Baseline"))
	static bool EncodeStruct(const FNetcodeFields& Fields, const FNetcodeFields& Baseline, TArray<uint8>& Data);

	/** Decodes the struct at an offset of data that need not be trusted. NextOffset is where the next would start. */
	UFUNCTION(BlueprintCallable, Category = "Netcode|Codec", meta = (AutoCreateRefTerm = "Baseline"))
	static bool DecodeStruct(const FNetcodeCodec& Codec, FName StructName, const TArray<uint8>& Data, int32 Offset,
	                         const FNetcodeFields& Baseline, FNetcodeFields& Fields, int32& NextOffset);

private:
	static bool IsFromCodec(const FNetcodeFields& Fields);

	/** Gives a baseline's struct, or null if it has no fields. It fails if they are of another struct. */
	static bool FindBaseline(const FNetcodeFields& Baseline, const FNetcodeFields& Fields, const uint8*& Struct);
};
