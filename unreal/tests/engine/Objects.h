// Stand-ins for objects, delegates, actors and worlds. Reflection's macros are empty, and nothing is collected.
#pragma once

#include "Containers.h"
#include "Geometry.h"

#include <map>

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY()

struct FGuid
{
	uint32 A = 0, B = 0, C = 0, D = 0;
};

enum EObjectFlags
{
	RF_NoFlags,
	RF_WasLoaded
};

class UObject
{
public:
	virtual ~UObject() { *Alive = false; }
	bool HasAnyFlags(EObjectFlags Wanted) const { return ObjectFlags & Wanted; }
	void SetFlags(EObjectFlags Added) { ObjectFlags |= Added; }
	const std::shared_ptr<bool> Alive = std::make_shared<bool>(true);

private:
	int ObjectFlags = RF_NoFlags;
};

template <class T> class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	TWeakObjectPtr(T* InObject) : Object(InObject), Alive(InObject ? InObject->Alive : nullptr) {}
	bool IsValid() const { return Alive && *Alive; }
	T* Get() const { return IsValid() ? Object : nullptr; }
	T* operator->() const { return Get(); }
	void Reset() { Alive.reset(); }

private:
	T* Object = nullptr;
	std::shared_ptr<bool> Alive;
};

// The engine promises no order. This calls the newest first, and not those that a handler adds or removes.
template <class... A> class TMulticastDelegate
{
public:
	void AddLambda(std::function<void(A...)> Call)
	{
		Bindings.push_back(std::make_shared<FBinding>(FBinding{nullptr, Call}));
	}

	template <class T> void AddUObject(T* Object, void (T::*Method)(A...))
	{
		AddLambda([=](A... Arguments) { (Object->*Method)(Arguments...); });
		Bindings.back()->Object = Object;
	}

	void RemoveAll(const void* Object)
	{
		std::erase_if(Bindings, [&](const auto& Binding) { return Binding->Object == Object; });
	}

	void Broadcast(A... Arguments) const
	{
		for (const auto& Binding : std::vector(Bindings.rbegin(), Bindings.rend()))
		{
			if (std::count(Bindings.begin(), Bindings.end(), Binding))
			{
				Binding->Call(Arguments...);
			}
		}
	}

private:
	struct FBinding
	{
		const void* Object;
		std::function<void(A...)> Call;
	};
	std::vector<std::shared_ptr<FBinding>> Bindings;
};

// A test binds a lambda where a Blueprint would bind an event.
using FSimpleMulticastDelegate = TMulticastDelegate<>;
#define DECLARE_MULTICAST_DELEGATE_OneParam(Name, A) using Name = TMulticastDelegate<A>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, AName) using Name = TMulticastDelegate<A>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, AName, B, BName) using Name = TMulticastDelegate<A, B>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, A, AName, B, BName, C, CName) \
	using Name = TMulticastDelegate<A, B, C>

enum ELevelTick
{
	LEVELTICK_All
};
enum class ETeleportType
{
	None,
	TeleportPhysics
};
enum class ESpawnActorCollisionHandlingMethod
{
	AlwaysSpawn
};

namespace EEndPlayReason
{
enum Type
{
	Destroyed,
	LevelTransition,
	RemovedFromWorld
};
}

class AActor;
class APawn;
class UGameInstance;
class UWorld;
struct FHitResult;

class UBlueprintFunctionLibrary : public UObject
{
};

// A Blueprint class: what its construction script does, and its BeginPlay and EndPlay events.
struct UClass
{
	std::function<void(AActor&)> Construct, BeginPlay, EndPlay;
};

template <class T> class TSubclassOf
{
public:
	TSubclassOf(UClass* InClass = nullptr) : Class(InClass) {}
	UClass* Get() const { return Class; }

private:
	UClass* Class;
};

class UActorComponent : public UObject
{
public:
	AActor* GetOwner() const { return Owner; }
	UWorld* GetWorld() const;

protected:
	using Super = UActorComponent;
	virtual void OnRegister() {}
	virtual void BeginPlay() {}
	virtual void EndPlay(const EEndPlayReason::Type) {}

private:
	friend class AActor;
	AActor* Owner = nullptr;
};

class AActor : public UObject
{
public:
	UWorld* GetWorld() const { return World; }
	const FTransform& GetActorTransform() const { return Placement; }
	FVector GetActorLocation() const { return Placement.GetLocation(); }
	FRotator GetActorRotation() const { return Placement.Rotator(); }

	FString GetName() const { return Name; }
	const FGuid& GetActorGuid() const { return ActorGuid; }
	bool IsHidden() const { return bHidden; }
	void SetActorHiddenInGame(bool bNewHidden) { bHidden = bNewHidden; }
	bool GetActorEnableCollision() const { return bCollides; }
	void SetActorEnableCollision(bool bEnable) { bCollides = bEnable; }

	bool SetActorLocationAndRotation(FVector Location, FRotator Rotation, bool = false, FHitResult* = nullptr,
	                                 ETeleportType = ETeleportType::None)
	{
		Placement = {Rotation, Location};
		return true;
	}

	void FinishSpawning(const FTransform& Where)
	{
		Placement = Where;
		Run(&UClass::Construct);
		for (auto& Each : Components)
		{
			Each->OnRegister();
		}
		BeginPlay();
	}

	// An actor has at most one component here.
	template <class T> T* FindComponentByClass() const
	{
		return Components.empty() ? nullptr : static_cast<T*>(Components.back().get());
	}

	bool Destroy() { return Leave(EEndPlayReason::Destroyed); }

	// The rest of its public members are for tests.
	FString Name = TEXT("Actor");
	static inline uint32 GuidsMade = 0;
	FGuid ActorGuid = {++GuidsMade};
	template <class T> T& AddComponent()
	{
		Components.emplace_back(new T)->Owner = this;
		return Component<T>();
	}
	template <class T> T& Component() { return static_cast<T&>(*Components.back()); }

protected:
	using Super = AActor;

	virtual void BeginPlay()
	{
		for (auto& Each : Components)
		{
			Each->BeginPlay();
		}
		Run(&UClass::BeginPlay);
	}

	virtual void EndPlay(const EEndPlayReason::Type Reason)
	{
		Run(&UClass::EndPlay);
		for (auto& Each : Components)
		{
			Each->EndPlay(Reason);
			*Each->Alive = false;
		}
	}

private:
	friend class UWorld;

	void Run(std::function<void(AActor&)> UClass::*Event)
	{
		if (Blueprint && Blueprint->*Event)
		{
			(Blueprint->*Event)(*this);
		}
	}

	bool Leave(EEndPlayReason::Type Reason)
	{
		if (!std::exchange(bLeaving, true))
		{
			EndPlay(Reason);
			*Alive = false;
		}
		return true;
	}

	UWorld* World = nullptr;
	UClass* Blueprint = nullptr;
	FTransform Placement;
	bool bLeaving = false, bHidden = false, bCollides = true;
	std::vector<std::unique_ptr<UActorComponent>> Components;
};

class AInfo : public AActor
{
protected:
	using Super = AInfo;
};

inline UWorld* UActorComponent::GetWorld() const
{
	return Owner->GetWorld();
}

struct FWorldDelegates
{
	static inline TMulticastDelegate<UWorld*, ELevelTick, float> OnWorldTickStart, OnWorldTickEnd;
};

class UWorld : public UObject
{
public:
	explicit UWorld(UGameInstance* InInstance) : Instance(InInstance) {}
	~UWorld() override
	{
		for (auto& Actor : Actors)
		{
			Actor->Leave(EEndPlayReason::LevelTransition);
		}
	}

	UGameInstance* GetGameInstance() const { return Instance; }
	bool IsGameWorld() const { return true; }

	template <class T>
	T* SpawnActorDeferred(UClass* Class, const FTransform&, AActor* = nullptr, APawn* = nullptr,
	                      ESpawnActorCollisionHandlingMethod = {})
	{
		AActor& Actor = *Actors.emplace_back(new T);
		Actor.World = this;
		Actor.Blueprint = Class;
		return static_cast<T*>(&Actor);
	}

	void Tick(ELevelTick TickType, float DeltaSeconds)
	{
		FWorldDelegates::OnWorldTickStart.Broadcast(this, TickType, DeltaSeconds);
		FWorldDelegates::OnWorldTickEnd.Broadcast(this, TickType, DeltaSeconds);
	}

	// For tests.
	auto CountActors(const UClass& Class) const
	{
		return std::count_if(Actors.begin(), Actors.end(),
		                     [&](auto& Actor) { return Actor->Blueprint == &Class && *Actor->Alive; });
	}

private:
	UGameInstance* Instance;
	std::vector<std::unique_ptr<AActor>> Actors;
};

struct FSubsystemCollectionBase
{
};

class UGameInstanceSubsystem : public UObject
{
public:
	virtual void Initialize(FSubsystemCollectionBase&) {}
	virtual void Deinitialize() {}
	UGameInstance* GetGameInstance() const { return Instance; }

protected:
	using Super = UGameInstanceSubsystem;

private:
	friend class UGameInstance;
	UGameInstance* Instance = nullptr;
};

class UGameInstance : public UObject
{
public:
	UGameInstance() { LoadMap(); }

	~UGameInstance() override
	{
		World.reset();
		for (auto& [Class, Subsystem] : Subsystems)
		{
			Subsystem->Deinitialize();
		}
	}

	UWorld* GetWorld() const { return World.get(); }
	template <class T> static T* GetSubsystem(const UGameInstance* Instance)
	{
		return Instance ? static_cast<T*>(Instance->Subsystems.at(ClassName<T>()).get()) : nullptr;
	}

	// For tests.
	void LoadMap() { World = std::make_unique<UWorld>(this); }

	template <class T> void AddSubsystem()
	{
		FSubsystemCollectionBase Collection;
		UGameInstanceSubsystem& Subsystem = *(Subsystems[ClassName<T>()] = std::make_unique<T>());
		Subsystem.Instance = this;
		Subsystem.Initialize(Collection);
	}

private:
	template <class T> static std::string ClassName() { return __PRETTY_FUNCTION__; }

	// The engine makes one of each class, and finds it by that exact class.
	std::map<std::string, std::unique_ptr<UGameInstanceSubsystem>> Subsystems;
	std::unique_ptr<UWorld> World;
};
