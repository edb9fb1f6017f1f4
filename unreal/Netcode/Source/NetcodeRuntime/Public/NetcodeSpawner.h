#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Info.h"
#include "Templates/SubclassOf.h"
#include "NetcodeSpawner.generated.h"

class UNetcodeSubsystem;

namespace netcode
{
struct Event;
}

/**
 * Place one in a map. It keeps an actor for each record that is being drawn, unless that already has one. An actor
 * learns of its record through a UNetcodeRecordComponent.
 *
 * As an AInfo it has an icon in the editor and no place in the world, so World Partition does not stream it out.
 */
UCLASS(Blueprintable)
class NETCODERUNTIME_API ANetcodeSpawner : public AInfo
{
	GENERATED_BODY()

public:
	/** The class to spawn for each record type, by its name in the schema. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Netcode")
	TMap<FName, TSubclassOf<AActor>> Classes;

	/** Follows the kill-cam subsystem in place of the live one. The actors then have no collision. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Netcode")
	bool bForKillCam = false;

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	struct FSpawned
	{
		TWeakObjectPtr<AActor> Actor;
		uint64 LastDrawn = 0;
	};

	void Update();
	void Spawn(int64 RecordId, UClass* Class);
	void DestroyUndrawn();
	void DestroyAll();
	void HandleEvent(const netcode::Event& Event);

	TWeakObjectPtr<UNetcodeSubsystem> Subsystem;
	TMap<int64, FSpawned> Spawned;
	uint64 Frame = 0;
	bool bCheckedNames = false;
};
