// Tells the engine of the gem's classes and buses, for Lua, Script Canvas, prefabs and the editor.
#pragma once

#include <AzCore/RTTI/BehaviorContext.h>
#include <AzCore/Serialization/EditContext.h>
#include <AzCore/Serialization/SerializeContext.h>

namespace LibNetcode
{
    void ReflectStructs(AZ::SerializeContext& serialize);
    void ReflectStructs(AZ::BehaviorContext& behavior);
    void ReflectConstants(AZ::BehaviorContext& behavior);
    void ReflectBytesAndFields(AZ::BehaviorContext& behavior);
    void ReflectSessionBuses(AZ::BehaviorContext& behavior);
    void ReflectRecordBuses(AZ::BehaviorContext& behavior);

    inline constexpr const char* ScriptCategory = "libnetcode";

    //! Starts a class that scripts copy, as they do a vector.
    template<class T>
    AZ::BehaviorContext::ClassBuilder<T> ReflectValueClass(AZ::BehaviorContext& behavior, const char* name)
    {
        auto builder = behavior.Class<T>(name);
        builder->Attribute(AZ::Script::Attributes::Category, ScriptCategory)
            ->Attribute(AZ::Script::Attributes::Storage, AZ::Script::Attributes::StorageType::Value);
        return builder;
    }

    //! Returns a copy, since a script may keep a member for longer than its struct.
    template<class Struct, class T, T Struct::*Member>
    T GetMember(const Struct* value)
    {
        return value->*Member;
    }

    template<class Struct, class T, T Struct::*Member>
    void SetMember(Struct* value, const T& member)
    {
        value->*Member = member;
    }

    template<int Value>
    int GetConstant()
    {
        return Value;
    }

    void ReflectConstant(AZ::BehaviorContext& behavior, const char* name, int (*get)());
} // namespace LibNetcode
