// Saves, players' own records and placed actors.
#include "Editor.h"

TEST(SavesFinishInTheBackground)
{
	const FSavedFolder Saved;
	FMatch Match;
	Match.Start();
	std::vector<FNetcodeEvent> Finished;
	Match.Host->OnSaveFinished.AddLambda([&](const FNetcodeEvent& Event) { Finished.push_back(Event); });
	const FNetcodeFields Fields = Match.Host->GetRecordFields(Match.Host->CreateRecord("Ship"));
	const int64 Request = Match.Host->SaveWorldToFile(TEXT("world.save"));
	EXPECT(Match.Host->SaveWorldInBackground() && Match.Host->SaveWorldToFile(TEXT("absent/world.save")));
	for (int32 Frame = 0; Frame < 6000 && Finished.size() < 3; ++Frame)
	{
		netcode::sleep(0.005);
		Match.Run(0.01);
	}
	EXPECT(Finished.size() == 3 && Finished[0].RequestId == Request && Finished[0].Code == 0);
	EXPECT(Finished[2].Code == NETCODE_ERROR_FILE && !Finished[2].Text.IsEmpty() && Logged("absent"));

	EXPECT(UFields::SetInt(Fields, "Health", 1) && Match.Host->LoadWorldFromFile(TEXT("world.save")) &&
	       UFields::GetInt(Fields, "Health") == 100);
	EXPECT(UFields::SetInt(Fields, "Health", 1) && Match.Host->LoadWorld(Finished[1].Bytes) &&
	       UFields::GetInt(Fields, "Health") == 100);
	EXPECT(!Match.Host->LoadWorldFromFile(TEXT("other.save")) && Logged("Cannot read"));
}

TEST(APlayersRecordsMoveToAnotherServer)
{
	FMatch First, Second;
	First.Start();
	Second.Start();
	int64 ClientId = 0;
	const int64 Crate = First.Host->CreateRecord("Crate"), Captain = First.Host->CreateRecord("Captain", 1);
	EXPECT(First.Host->BindRecordToPlayer(Crate, 8) && First.Host->GetBoundPlayer(Crate, ClientId) && ClientId == 8);
	EXPECT(First.Host->UnbindRecordFromPlayer(Crate) && !First.Host->GetBoundPlayer(Crate, ClientId));
	EXPECT(UFields::SetInt(First.Host->GetRecordFields(Captain), "coins", 40) && First.Guest->Disconnect());
	bool bParked = false;
	First.Host->OnRecordDestroyed.AddLambda([&](const FNetcodeEvent& Event) { bParked = Event.bRejoin; });
	First.Run();

	TArray<uint8> Save;
	EXPECT(bParked && First.Host->SavePlayer(7, Save) && First.Host->ForgetPlayer(7) &&
	       Second.Host->MergePlayer(7, Save));
	EXPECT(!First.Host->SavePlayer(7, Save) && Save.Num() == 0 && Logged("7"));
	Second.Run();
	EXPECT(UFields::GetInt(Second.Guest->GetRecordFields(Second.Guest->GetRecordOwnedBy("Captain", 1)), "coins") == 40);
}

TEST(APlacedActorIsItsRecordOnEveryPeer)
{
	UClass Spawned = MakeClass({}), Moored = MakeClass("facing", ENetcodeMover::Server, 0, "Ship");
	Moored.BeginPlay = [](AActor& Actor) {
		RecordOf(&Actor).OnPlacing.AddLambda(
		    [](const FNetcodeEvent& Event) { UFields::SetInt(Event.Fields, "Health", 30); });
	};
	FMatch Match;
	AActor *Hosts = Match.Host.Place(Moored, {100, 0, 0}), *Guests = Match.Guest.Place(Moored, {100, 0, 0});
	Match.Host.Place(Moored, {200, 0, 0});
	AActor* Sunk = Match.Guest.Place(Moored, {200, 0, 0});
	for (FInstance* Peer : {&Match.Host, &Match.Guest})
	{
		Peer->PlaceSpawner("Ship", Spawned);
		(*Peer)->OnLevelStarted.AddLambda([Peer](const FNetcodeEvent&) { EXPECT((*Peer)->PlaceActors()); });
	}
	Match.Start();
	EXPECT(Match.Guest->FindActor(RecordOf(Hosts).GetRecordId()) == Guests &&
	       Match.Guest.GetWorld()->CountActors(Spawned) == 0);
	EXPECT(UFields::GetInt(RecordOf(Guests).GetRecordFields(), "Health") == 30 && !Sunk->IsHidden());

	Hosts->SetActorLocationAndRotation({900, 0, 0}, {0, 0, 0});
	EXPECT(Match.Host->DestroyRecord(RecordOf(Sunk).GetRecordId()));
	Match.Run();
	EXPECT(Guests->GetActorLocation().Equals({900, 0, 0}) && Sunk->IsHidden() && !Sunk->GetActorEnableCollision());

	// Another level in the same map starts as the map was, until a save is loaded.
	TArray<uint8> Save;
	EXPECT(Match.Host->SaveWorld(Save) && Match.Host->ChangeLevel(TEXT("Again")));
	Match.Run();
	EXPECT(Guests->GetActorLocation().Equals({100, 0, 0}) && !Sunk->IsHidden() && Match.Host->LoadWorld(Save));
	Match.Run();
	EXPECT(Guests->GetActorLocation().Equals({900, 0, 0}) && Sunk->IsHidden());
	Match.Guest->Stop();
	EXPECT(!Sunk->IsHidden() && !RecordOf(Sunk).IsPlaced());

	// A restart places the actors and loads the save in one frame.
	FInstance Restarted;
	AActor* Loaded = Restarted.Place(Moored, {100, 0, 0});
	Restarted.Place(Moored, {200, 0, 0});
	EXPECT(Restarted->Start(TEXT("game.yaml"), {}) && Restarted->PlaceActors() && Restarted->LoadWorld(Save));
	Run({&Restarted});
	EXPECT(Loaded->GetActorLocation().Equals({900, 0, 0}));
}

TEST(AnActorKeepsItsSavedChangesThroughAPatch)
{
	UClass Moored = MakeClass({}, ENetcodeMover::Nobody, 0, "Ship");
	const auto LoadActor = [&](FInstance& Game, uint32 Guid, const TCHAR* Name, double X) {
		AActor* Actor = Game.GetWorld()->SpawnActorDeferred<AActor>(&Moored, {});
		Actor->SetFlags(RF_WasLoaded);
		Actor->ActorGuid = {1, 2, 3, Guid};
		Actor->Name = Name;
		Actor->FinishSpawning(FTransform(FVector(X, 0, 0)));
		return Actor;
	};
	FInstance First, Patched;
	AActor* Ship = LoadActor(First, 1, TEXT("Ship"), 100);
	EXPECT(First->Start(TEXT("game.yaml"), {}) && First->PlaceActors());
	EXPECT(UFields::SetInt(RecordOf(Ship).GetRecordFields(), "Health", 7));
	Run({&First});
	TArray<uint8> Save;
	EXPECT(First->SaveWorld(Save));

	AActor *Moved = LoadActor(Patched, 1, TEXT("Wreck"), 500), *Added = LoadActor(Patched, 2, TEXT("Ship"), 100);
	LoadActor(Patched, 3, TEXT("Ferry"), 200); // and again, from a second instance of its level
	LoadActor(Patched, 3, TEXT("Ferry"), 300);
	EXPECT(Patched->Start(TEXT("game.yaml"), {}) && Patched->PlaceActors() && Patched->LoadWorld(Save));
	Run({&Patched});
	EXPECT(UFields::GetInt(RecordOf(Moved).GetRecordFields(), "Health") == 7);
	EXPECT(UFields::GetInt(RecordOf(Added).GetRecordFields(), "Health") == 100);
	EXPECT(Patched->GetRecords("Ship").Num() == 4);
	StandIn::Log.clear(); // which says that the level's keys have changed
}

TEST(AnActorThatIsPlacedLateReplacesTheSpawnedOne)
{
	UClass Spawned = MakeClass({}), Moored = MakeClass({}, ENetcodeMover::Nobody, 42, "Ship");
	FMatch Match;
	Match.Host.Place(Moored);
	Match.Guest.PlaceSpawner("Ship", Spawned);
	Match.Start();
	EXPECT(Match.Host->PlaceActors());
	Match.Run();
	EXPECT(Match.Guest.GetWorld()->CountActors(Spawned) == 1);
	AActor* Late = Match.Guest.Place(Moored);
	EXPECT(Match.Guest->PlaceActors());
	Match.Run();
	EXPECT(Match.Guest.GetWorld()->CountActors(Spawned) == 0 &&
	       Match.Guest->FindActor(Match.Host->GetRecords("Ship")[0]) == Late);
}

TEST(MistakesInPlacedActorsAreNamed)
{
	UClass Moored = MakeClass({}, ENetcodeMover::Nobody, 0, "Ship"),
	       Unknown = MakeClass({}, ENetcodeMover::Nobody, 0, "Boat");
	FMatch Match;
	Match.Start();
	Match.Host.Place(Moored);
	AActor* Twin = Match.Host.Place(Moored);
	EXPECT(!Match.Host->PlaceActors() && Logged("have the same key"));
	Twin->Name = TEXT("Twin");
	AActor* Boat = Match.Host.Place(Unknown, {100, 0, 0});
	EXPECT(!Match.Host->PlaceActors() && Logged("no record type boat") && Match.Host->GetRecords("Ship").Num() == 0);
	EXPECT(Boat->Destroy() && Match.Host->PlaceActors() && Match.Host->GetRecords("Ship").Num() == 2);
}
