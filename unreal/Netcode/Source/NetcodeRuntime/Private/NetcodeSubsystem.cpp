// The subsystem's life and its frame. Its commands are in NetcodeCommands.cpp, NetcodeSavesAndReplays.cpp and
// NetcodePlacement.cpp.
#include "NetcodeSubsystem.h"

#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "HAL/PlatformTime.h"
#include "NetcodeGame.h"
#include "NetcodeRecordComponent.h"

static std::optional<netcode::Key> ParseNetcodeKey(const FString& Hex, const netcode::Key& IfEmpty)
{
	if (Hex.IsEmpty())
	{
		return IfEmpty;
	}
	const std::string Digits = TCHAR_TO_UTF8(*Hex);
	netcode::Key Key{};
	if (Digits.size() != 2 * Key.size() || Digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
	{
		UE_LOG(LogNetcode, Warning, TEXT("A key is 64 hexadecimal digits."));
		return std::nullopt;
	}
	HexToBytes(Hex, Key.data());
	return Key;
}

void UNetcodeSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	FWorldDelegates::OnWorldTickStart.AddUObject(this, &UNetcodeSubsystem::BeginFrame);
	FWorldDelegates::OnWorldTickEnd.AddUObject(this, &UNetcodeSubsystem::EndFrame);
}

void UNetcodeSubsystem::Deinitialize()
{
	FWorldDelegates::OnWorldTickStart.RemoveAll(this);
	FWorldDelegates::OnWorldTickEnd.RemoveAll(this);
	Stop();
	Transport.Reset();
	Super::Deinitialize();
}

bool UNetcodeSubsystem::Start(const FString& SchemaFile, const FNetcodeConfig& Config)
{
	const std::optional<netcode::Schema> Schema = LoadNetcodeSchema(SchemaFile);
	return Schema && StartWithSchema(*Schema, Config);
}

bool UNetcodeSubsystem::StartWithSchema(const netcode::Schema& Schema, const FNetcodeConfig& Config,
                                        const TFunction<void(netcode::SessionConfig&)>& Adjust)
{
	if (!FNetcodeLibrary::Load())
	{
		return false;
	}
	const std::optional<netcode::Key> Key = ParseNetcodeKey(Config.PrivateKey, netcode::random<netcode::Key>());
	const std::optional<netcode::Key> ObserverKey = ParseNetcodeKey(Config.ObserverKey, {});
	if (!Key || !ObserverKey)
	{
		return false;
	}
	Stop();

	const bool bHosted =
	    Transport.IsValid() && Config.Mode != ENetcodeMode::Standalone && Config.Mode != ENetcodeMode::Playback;
	const std::string Address = TCHAR_TO_UTF8(*Config.Address);
	netcode::SessionConfig Native(static_cast<netcode::Mode>(Config.Mode));
	Native.address = Address.empty() ? nullptr : Address.c_str();
	Native.host_transport = bHosted;
	Native.host_handle = static_cast<uint64>(Config.HostHandle);
	Native.protocol_id = static_cast<uint64>(Config.ProtocolId);
	Native.set_private_key(*Key);
	Native.set_observer_key(*ObserverKey);
	Native.max_clients = Config.MaxClients;
	Native.local_client_id = static_cast<uint64>(Config.LocalClientId);
	Native.build = static_cast<uint64>(Config.Build);
	Native.allow_insecure_joins = Config.bAllowInsecureJoins;
	Native.production = Config.bProduction;
	Native.wait_for_ready = Config.bWaitForReady;
	Native.admission_timeout = Config.AdmissionTimeout;
	Native.rejoin_grace = Config.RejoinGrace;
	Native.timeout = Config.Timeout;
	Native.host_timeout = Config.HostTimeout;
	Native.successor_timeout = Config.SuccessorTimeout;
	Native.clip_history = Config.ClipHistory;
	if (Adjust)
	{
		Adjust(Native);
	}

	netcode::Result<netcode::Session> Session = netcode::Session::create(Schema, Native, FPlatformTime::Seconds());
	if (!Session)
	{
		return false;
	}
	Game = MakeShared<FNetcodeGame>(MoveTemp(*Session), Schema, Config,
	                                bHosted ? Transport : TSharedPtr<INetcodeTransport>());
	return true;
}

void UNetcodeSubsystem::Stop()
{
	if (Game.IsValid())
	{
		Game->Stop();
		Game.Reset();
		OnStopped.Broadcast();
	}
}

netcode::Session* UNetcodeSubsystem::GetSession() const
{
	return Game.IsValid() ? &Game->Session : nullptr;
}

// In the editor, the worlds of every instance announce their ticks to all.
bool UNetcodeSubsystem::IsOurs(const UWorld* World) const
{
	return Game.IsValid() && World == GetGameInstance()->GetWorld();
}

void UNetcodeSubsystem::BeginFrame(UWorld* World, ELevelTick, float)
{
	if (!IsOurs(World))
	{
		return;
	}
	// Any handler may stop the session, or start another, so each step checks that this one is still running.
	const TSharedPtr<FNetcodeGame> Running = Game;
	Running->ApplyLocalInput(); // before a new level can begin, in which the last frame's presses do not belong
	const bool bWasServer = IsServer();
	Running->Receive();
	if (IsServer() && !bWasServer)
	{
		OnTakeOver.Broadcast();
	}
	PollEvents(*Running);
	OnCapture.Broadcast();
	RunTicks(*Running);

	// A rollback can replace a record's id, and a tick can destroy a record. Actors need both before drawing.
	PollEvents(*Running);
	Running->ForgetDrawnTransforms();
	BindPlacedActors(*Running);
	OnDraw.Broadcast();
	OnSpawn.Broadcast();
}

void UNetcodeSubsystem::EndFrame(UWorld* World, ELevelTick, float)
{
	if (IsOurs(World))
	{
		Game->Send();
	}
}

void UNetcodeSubsystem::PollEvents(FNetcodeGame& Running)
{
	while (const std::optional<netcode::Event> Event = Running.Session ? Running.Session.poll() : std::nullopt)
	{
		std::optional<TArray<uint8>> Clip;
		if (!Running.Clips.Handle(Running.Session, *Event, Clip))
		{
			Dispatch(Running, Running.WithOwnPayload(*Event));
		}
		else if (Clip)
		{
			OnClipReceived.Broadcast(*Clip);
		}
	}
}

void UNetcodeSubsystem::RunTicks(FNetcodeGame& Running)
{
	while (Running.Session)
	{
		Running.ApplyLocalInput();
		const std::optional<netcode::Tick> Tick = Running.Session.tick();
		Running.bReplaying = Tick && Tick->replay;
		if (!Tick)
		{
			return;
		}
		AnnounceRollback(Running, *Tick);
		PollEvents(Running); // this tick's commands
		if (Running.Session)
		{
			OnNativeTick.Broadcast(*Tick);
		}
		if (Running.Session)
		{
			OnTick.Broadcast(static_cast<int64>(Tick->number), Tick->seconds, Tick->replay != 0);
		}
	}
}

void UNetcodeSubsystem::AnnounceRollback(FNetcodeGame& Running, const netcode::Tick& Tick)
{
	if (!Tick.rolled_back_to && !Tick.corrected)
	{
		return;
	}
	TArray<int64> Corrected;
	for (const netcode::RecordId Id : Running.Session.corrected(Tick))
	{
		Corrected.Add(static_cast<int64>(Id));
	}
	OnRollback.Broadcast(static_cast<int64>(Tick.rolled_back_to), Corrected);
}

void UNetcodeSubsystem::Dispatch(FNetcodeGame& Running, const netcode::Event& Event)
{
	if (Event.type == netcode::EventType::level_started)
	{
		Running.Level = Event.level;
		Running.MarkLocalInputChanged(); // the library starts each level at the default input, and keys may be held
	}
	if (UNetcodeRecordComponent* Replaced = FindComponent(static_cast<int64>(Event.provisional_id)))
	{
		Replaced->Bind(static_cast<int64>(Event.record_id));
	}

	const bool bRemoved =
	    Event.type == netcode::EventType::record_destroyed || Event.type == netcode::EventType::record_left_scope;
	if (Event.type == netcode::EventType::record_created && Event.rejoin)
	{
		Running.Rejoined.Add(static_cast<int64>(Event.record_id));
	}
	else if (bRemoved)
	{
		Running.Rejoined.Remove(static_cast<int64>(Event.record_id));
	}

	OnNativeEvent.Broadcast(Event);
	const FNetcodeEventSignature* Delegate = DelegateFor(Event.type);
	if (!Delegate || !Running.Session)
	{
		return;
	}
	const FNetcodeEvent Described = Running.Describe(Event);
	Delegate->Broadcast(Described);
	if (Event.type == netcode::EventType::host_changed && Running.Session && Running.Session.is_server())
	{
		OnBecameHost.Broadcast(Described);
	}

	if (UNetcodeRecordComponent* Component = Running.Session ? FindComponent(Described.RecordId) : nullptr)
	{
		if (Event.type == netcode::EventType::field_changed)
		{
			Component->OnFieldChanged.Broadcast(Described);
		}
		else if (Event.type == netcode::EventType::owner_changed)
		{
			Component->OnOwnerChanged.Broadcast(Described);
		}
		else if (Event.type == netcode::EventType::message)
		{
			Component->OnMessage.Broadcast(Described);
		}
		else if (bRemoved)
		{
			Component->bRejoining = Described.bRejoin;
			Component->LastFields = Described.Fields;
		}
	}
}

const FNetcodeEventSignature* UNetcodeSubsystem::DelegateFor(netcode::EventType Type) const
{
	switch (Type)
	{
	case netcode::EventType::connected:
		return &OnConnected;
	case netcode::EventType::disconnected:
		return &OnDisconnected;
	case netcode::EventType::join_requested:
		return &OnJoinRequested;
	case netcode::EventType::client_joined:
		return &OnClientJoined;
	case netcode::EventType::client_ready:
		return &OnClientReady;
	case netcode::EventType::client_left:
		return &OnClientLeft;
	case netcode::EventType::shut_down:
		return &OnShutDown;
	case netcode::EventType::level_started:
		return &OnLevelStarted;
	case netcode::EventType::view_complete:
		return &OnViewComplete;
	case netcode::EventType::record_created:
		return &OnRecordCreated;
	case netcode::EventType::record_destroyed:
		return &OnRecordDestroyed;
	case netcode::EventType::record_left_scope:
		return &OnRecordLeftScope;
	case netcode::EventType::owner_changed:
		return &OnOwnerChanged;
	case netcode::EventType::field_changed:
		return &OnFieldChanged;
	case netcode::EventType::message:
		return &OnMessage;
	case netcode::EventType::response:
		return &OnResponse;
	case netcode::EventType::request_failed:
		return &OnRequestFailed;
	case netcode::EventType::host_lost:
		return &OnHostLost;
	case netcode::EventType::host_returned:
		return &OnHostReturned;
	case netcode::EventType::host_changed:
		return &OnHostChanged;
	case netcode::EventType::playback_ended:
		return &OnPlaybackEnded;
	case netcode::EventType::save_finished:
		return &OnSaveFinished;
	default:
		return nullptr;
	}
}

UNetcodeRecordComponent* UNetcodeSubsystem::FindComponent(int64 RecordId) const
{
	return Components.FindRef(RecordId).Get();
}
