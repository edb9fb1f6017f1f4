#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "NetcodeEvent.h"
#include "NetcodeRecordComponent.generated.h"

class AActor;
class UNetcodeSubsystem;

/** On which peer the actor moves its record. On every other, the actor follows the record as it is drawn. */
UENUM(BlueprintType)
enum class ENetcodeMover : uint8
{
	/** The game writes the record in OnTick, as prediction needs. */
	Nobody,
	/** For physics or AI that runs on the server. */
	Server,
	/** The record's owner. The fields need "write: owner" in the schema. */
	Owner,
};

/** Ties an actor to a record, and keeps their locations and rotations the same. */
UCLASS(ClassGroup = (Netcode), meta = (BlueprintSpawnableComponent))
class NETCODERUNTIME_API UNetcodeRecordComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** A vector field, or None to leave the actor's location alone. A transform in the schema names it for you. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Netcode")
	FName LocationField = TEXT("position");

	/** A quat or an angle, or None to leave the actor's rotation alone. A transform in the schema names it too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Netcode")
	FName RotationField;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Netcode")
	ENetcodeMover Mover = ENetcodeMover::Nobody;

	/**
	 * For an actor in the map: it is bound to whichever record has this key. With a PlacedType, 0 makes a key from the
	 * editor's id for the actor, which lasts when it is moved or renamed. Otherwise 0 is none.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Netcode")
	int64 Key = 0;

	/**
	 * For an actor in the map: the type of record that PlaceActors makes of it, of which only the changes are sent or
	 * saved. The actor is then hidden, and has no collision, whenever it has no record.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Netcode")
	FName PlacedType;

	/** Whether PlaceActors has made a record of the actor in the running session. */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	bool IsPlaced() const { return bPlaced; }

	/** The subsystem whose record it is: the live one, or that of the kill-cam. */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	UNetcodeSubsystem* GetNetcode() const;

	/**
	 * Whether the record has only come or gone with its player, at a change of host or in a seek. If so, leave the
	 * effects of a spawn or a death out of BeginPlay and EndPlay. Only a server and playback can tell.
	 */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	bool IsRejoining() const { return bRejoining; }

	/** Binds an actor that has begun play, and that the game spawned itself. 0 unbinds it. */
	UFUNCTION(BlueprintCallable, Category = "Netcode")
	void Bind(int64 InRecordId);

	/** It is 0 while there is none. A spawner's actor has it by its own BeginPlay. */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	int64 GetRecordId() const { return RecordId; }

	/** Attaches the record to that of another actor, and keeps it where it is in the world. */
	UFUNCTION(BlueprintCallable, Category = "Netcode")
	bool AttachTo(AActor* Parent);

	UFUNCTION(BlueprintCallable, Category = "Netcode")
	bool Detach();

	/** The record to which this one is attached, or 0. */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	int64 GetParentId() const;

	/** Whether this peer's player owns the record. */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	bool IsLocallyOwned() const;

	UFUNCTION(BlueprintPure, Category = "Netcode")
	FNetcodeFields GetRecordFields() const;

	UFUNCTION(BlueprintPure, Category = "Netcode")
	FNetcodeFields GetDrawnFields() const;

	/**
	 * The last row of a record that was destroyed or has left scope, for use in the actor's EndPlay. There are no
	 * fields while this peer holds the record.
	 */
	UFUNCTION(BlueprintPure, Category = "Netcode")
	FNetcodeFields GetLastFields() const;

	/** In PlaceActors: write the record's first values to the event's fields. They must be the same on every peer. */
	UPROPERTY(BlueprintAssignable, Category = "Netcode")
	FNetcodeEventSignature OnPlacing;

	UPROPERTY(BlueprintAssignable, Category = "Netcode")
	FNetcodeEventSignature OnFieldChanged;

	UPROPERTY(BlueprintAssignable, Category = "Netcode")
	FNetcodeEventSignature OnOwnerChanged;

	/** For messages that are addressed to the record. */
	UPROPERTY(BlueprintAssignable, Category = "Netcode")
	FNetcodeEventSignature OnMessage;

protected:
	virtual void OnRegister() override;
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	friend class UNetcodeSubsystem;

	void Capture();
	void Draw();
	void Unbind();
	void ReadTransformFields(const FNetcodeLayout* Layout);
	void TakeOver();
	void Stopped();
	void Follow(bool bWithWholeTable);
	void Ride();
	void ShowLastState();
	void MoveActor(const FNetcodeFields& Fields);
	void PlaceActor(const FVector& Location, const FRotator& Rotation);
	FTransform ActorRelativeToBase() const;
	bool UpdateBase(int64 ParentId);
	int64 ParentIn(const FNetcodeFields& Fields) const;
	void MoveRecord(const FNetcodeFields& Fields) const;
	FVector LocationIn(const FNetcodeFields& Fields) const;
	FRotator RotationIn(const FNetcodeFields& Fields) const;
	bool MovesRecord() const;

	// These are in NetcodePlacement.cpp.
	void OfferForPlacing(TArray<TWeakObjectPtr<UNetcodeRecordComponent>>& Placed);
	int64 PlacedKey(bool bHasOwnMapKey) const;
	void FillPlacedRow(const FNetcodeLayout& Layout, const FNetcodeFields& Row);
	void BindPlaced(int64 InRecordId);
	void ShowIfBound();

	/** Made from the actor's GUID, which a packaged game lacks. It is 0 for an actor that the game has spawned. */
	UPROPERTY()
	int64 MapKey = 0;

	TWeakObjectPtr<UNetcodeSubsystem> Subsystem;
	int64 RecordId = 0;
	bool bRejoining = false;

	// Where the map had the actor, which is where each level places it; and whether it is hidden for want of a record.
	FTransform Start;
	bool bPlaced = false;
	bool bHidden = false;

	// Whether the actor follows the schema's transform, and the field that is its parent, or None.
	bool bUseTransform = false;
	FName ParentField;

	// Set by the subsystem when the record is removed. It outlasts Unbind, which comes before the actor's EndPlay.
	FNetcodeFields LastFields;

	// Whether the actor moved the record in the last frame, and what the record then held.
	bool bCaptured = false;
	FVector CapturedLocation = FVector::ZeroVector;
	FRotator CapturedRotation = FRotator::ZeroRotator;
	int64 CapturedParentId = 0;

	// Where the parent was when the actor was last placed on it. A row is relative to this.
	FTransform Base;
};
