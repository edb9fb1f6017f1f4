// Makes placed records of the actors in a map, and keeps each actor bound to the record that has its key.
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "NetcodeGame.h"
#include "NetcodeRecordComponent.h"
#include "NetcodeSubsystem.h"

#include <cmath>

/** The placed records of one type. */
struct FNetcodePlacedSet
{
	std::vector<uint64_t> Keys;
	TArray<uint8> Rows;
	TMap<int64, TWeakObjectPtr<UNetcodeRecordComponent>> Actors;
};

bool UNetcodeSubsystem::PlaceActors()
{
	if (!RequireStarted())
	{
		return false;
	}
	TArray<TWeakObjectPtr<UNetcodeRecordComponent>> Offered;
	OnGatherPlaced.Broadcast(Offered);

	// A level that is in the world twice has each of its actors' keys twice.
	TMap<int64, int32> MapKeyUses;
	for (const TWeakObjectPtr<UNetcodeRecordComponent>& Component : Offered)
	{
		++MapKeyUses.FindOrAdd(Component->MapKey);
	}

	// Every actor is read before the library is given any. A handler of OnPlacing may do anything meanwhile.
	const TSharedPtr<FNetcodeGame> Running = Game;
	TMap<int32, FNetcodePlacedSet> Sets;
	TMap<int64, FString> NamesByKey;
	for (const TWeakObjectPtr<UNetcodeRecordComponent>& Component : Offered)
	{
		if (!Component.IsValid())
		{
			continue;
		}
		const FNetcodeLayout* Layout = Running->Layouts.Require(NETCODE_STRUCT_RECORD, Component->PlacedType);
		const int64 Key = Component->PlacedKey(Component->MapKey && MapKeyUses.FindRef(Component->MapKey) == 1);
		const FString Name = Component->GetOwner()->GetName();
		const FString* Other = NamesByKey.Find(Key);
		UE_CLOG(Other != nullptr, LogNetcode, Warning, TEXT("%s and %s have the same key."), **Other, *Name);
		if (!Layout || Other)
		{
			return false;
		}
		NamesByKey.Add(Key, Name);

		const FNetcodeFields Row = Running->NewFields(Layout);
		Component->FillPlacedRow(*Layout, Row);
		FNetcodePlacedSet& Set = Sets.FindOrAdd(Layout->Type);
		Set.Keys.push_back(static_cast<uint64>(Key));
		Set.Rows.Append(FNetcodeGame::BytesOf(Row).GetData(), Layout->Bytes);
		Set.Actors.Add(Key, Component);
	}

	for (const TPair<int32, FNetcodePlacedSet>& Pair : Sets)
	{
		const netcode::Bytes Rows(Pair.Value.Rows.GetData(), static_cast<size_t>(Pair.Value.Rows.Num()));
		if (!Running->Session || !Running->Session.place(Pair.Key, Pair.Value.Keys, Rows))
		{
			return false;
		}
		Running->Placed.Add(Pair.Key, Pair.Value.Actors);
		for (const TPair<int64, TWeakObjectPtr<UNetcodeRecordComponent>>& Actor : Pair.Value.Actors)
		{
			if (Actor.Value.IsValid())
			{
				Actor.Value->bPlaced = true;
			}
		}
	}
	BindPlacedActors(*Running);
	return true;
}

// This reads the tables, since asking the library for each key would cost a call for every actor that is out of scope.
void UNetcodeSubsystem::BindPlacedActors(FNetcodeGame& Running)
{
	using FBinding = TPair<int64, TWeakObjectPtr<UNetcodeRecordComponent>>;
	TArray<FBinding> Unbound;
	for (const auto& OfType : Running.Placed)
	{
		const netcode_table_t* Table = Running.Session ? Running.Session.table(OfType.Key) : nullptr;
		for (uint32 Slot = 0; Table && Slot < Table->slots; ++Slot)
		{
			const int64 RecordId = static_cast<int64>(Table->ids[Slot]);
			const auto* Component = RecordId ? OfType.Value.Find(static_cast<int64>(Table->keys[Slot])) : nullptr;
			if (Component && Component->IsValid() && (*Component)->RecordId != RecordId)
			{
				Unbound.Add(FBinding(RecordId, *Component));
			}
		}
	}
	// Moving an actor can run its overlap events, which may do anything.
	for (const FBinding& Pair : Unbound)
	{
		if (Running.Session && Pair.Value.IsValid())
		{
			Pair.Value->BindPlaced(Pair.Key);
		}
	}
}

// The editor keeps an actor's GUID for good, and gives a new one to each copy and each instance of a Blueprint.
void UNetcodeRecordComponent::OnRegister()
{
	Super::OnRegister();
#if WITH_EDITOR
	const AActor* Actor = GetOwner();
	if (Actor && (!GetWorld()->IsGameWorld() || Actor->HasAnyFlags(RF_WasLoaded)))
	{
		const FGuid& Guid = Actor->GetActorGuid();
		MapKey = static_cast<int64>((static_cast<uint64>(Guid.A ^ Guid.C) << 32) | (Guid.B ^ Guid.D));
	}
#endif
}

void UNetcodeRecordComponent::OfferForPlacing(TArray<TWeakObjectPtr<UNetcodeRecordComponent>>& Placed)
{
	Placed.Add(this);
}

int64 UNetcodeRecordComponent::PlacedKey(bool bHasOwnMapKey) const
{
	if (Key || bHasOwnMapKey)
	{
		return Key ? Key : MapKey;
	}
	// This is FNV-1a. A name is unique only within one level of a map, and a packaged game may not keep its case.
	std::string Identity = TCHAR_TO_UTF8(*GetOwner()->GetName().ToLower());
	const FVector Location = Start.GetLocation();
	for (const double Coordinate : {Location.X, Location.Y, Location.Z})
	{
		Identity += " " + std::to_string(std::llround(Coordinate));
	}
	uint64 Hash = 0xcbf29ce484222325;
	for (const char Letter : Identity)
	{
		Hash = (Hash ^ static_cast<uint8>(Letter)) * 0x100000001b3;
	}
	return Hash ? static_cast<int64>(Hash) : 1;
}

void UNetcodeRecordComponent::FillPlacedRow(const FNetcodeLayout& Layout, const FNetcodeFields& Row)
{
	ReadTransformFields(&Layout);
	if (!LocationField.IsNone())
	{
		UNetcodeFieldLibrary::SetLocation(Row, LocationField, Start.GetLocation());
	}
	if (!RotationField.IsNone())
	{
		UNetcodeFieldLibrary::SetRotation(Row, RotationField, Start.Rotator());
	}
	FNetcodeEvent Event;
	Event.Name = Layout.Name;
	Event.Fields = Row;
	OnPlacing.Broadcast(Event);
}

// The record may be from a save, so even an actor that is to move it starts where it is.
void UNetcodeRecordComponent::BindPlaced(int64 InRecordId)
{
	Bind(InRecordId);
	MoveActor(GetRecordFields());
	Capture(); // so that a load in this same frame counts as a change to the record
}

void UNetcodeRecordComponent::ShowIfBound()
{
	const bool bHide = bPlaced && !RecordId;
	if (bHide != bHidden)
	{
		bHidden = bHide;
		GetOwner()->SetActorHiddenInGame(bHide);
		GetOwner()->SetActorEnableCollision(!bHide);
	}
}
