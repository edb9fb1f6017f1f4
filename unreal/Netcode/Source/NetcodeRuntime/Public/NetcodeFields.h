// Fields by name, for Blueprints. C++ can use the structs from `netcode gen` instead.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "NetcodeFields.generated.h"

class FNetcodeGame;
struct FNetcodeCodecSchema;
struct FNetcodeLayout;

/** Refers to the fields of a record, a message or an input. Copies refer to the same ones, and are safe to keep. */
USTRUCT(BlueprintType)
struct NETCODERUNTIME_API FNetcodeFields
{
	GENERATED_BODY()

private:
	friend class FNetcodeGame;
	friend class UNetcodeCodecLibrary;
	friend struct FNetcodeField;

	// One of these two owns the layout.
	TSharedPtr<FNetcodeGame> Game;
	TSharedPtr<FNetcodeCodecSchema> CodecSchema;
	const FNetcodeLayout* Layout = nullptr;

	// A record's row is looked up at each use. Anything else has bytes of its own.
	uint64 RecordId = 0;
	bool bDrawn = false;
	TSharedPtr<TArray<uint8>> Bytes;
};

/**
 * A name is a path such as "health" or "pack[2].weight". If the record has gone, a getter gives zero and a setter
 * false. They do the same for a wrong name or type, which is also logged.
 */
UCLASS()
class NETCODERUNTIME_API UNetcodeFieldLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Whether there are fields to read, as there are not once a record has gone. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static bool HasFields(const FNetcodeFields& Fields);

	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static bool GetBool(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields")
	static bool SetBool(const FNetcodeFields& Fields, FName Name, bool bValue);

	/** An int, an int64, a ref, an enum's index, flags or a list's count. A value that does not fit is refused. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static int64 GetInt(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields")
	static bool SetInt(const FNetcodeFields& Fields, FName Name, int64 Value);

	/** A float, a double, or an angle in radians. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static double GetFloat(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields")
	static bool SetFloat(const FNetcodeFields& Fields, FName Name, double Value);

	/** Text, or the name of an enum's value. Text that is too long is refused. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static FString GetText(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields")
	static bool SetText(const FNetcodeFields& Fields, FName Name, const FString& Value);

	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static TArray<uint8> GetBytes(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields", meta = (AutoCreateRefTerm = "Value"))
	static bool SetBytes(const FNetcodeFields& Fields, FName Name, const TArray<uint8>& Value);

	/** A vector as the schema has it. With two components, Z is 0. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static FVector GetVector(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields", meta = (AutoCreateRefTerm = "Value"))
	static bool SetVector(const FNetcodeFields& Fields, FName Name, const FVector& Value);

	/** A location or a velocity, in Unreal's units and axes. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static FVector GetLocation(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields", meta = (AutoCreateRefTerm = "Value"))
	static bool SetLocation(const FNetcodeFields& Fields, FName Name, const FVector& Value);

	/** A vector in Unreal's axes, which is not scaled. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static FVector GetDirection(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields", meta = (AutoCreateRefTerm = "Value"))
	static bool SetDirection(const FNetcodeFields& Fields, FName Name, const FVector& Value);

	/** A quat, or an angle from the schema's X towards its Y, in Unreal's axes. */
	UFUNCTION(BlueprintPure, Category = "Netcode|Fields")
	static FRotator GetRotation(const FNetcodeFields& Fields, FName Name);

	UFUNCTION(BlueprintCallable, Category = "Netcode|Fields", meta = (AutoCreateRefTerm = "Value"))
	static bool SetRotation(const FNetcodeFields& Fields, FName Name, const FRotator& Value);
};
