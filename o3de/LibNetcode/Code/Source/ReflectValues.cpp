#include "Reflection.h"

#include <LibNetcode/Fields.h>

namespace LibNetcode
{
    void ReflectConstant(AZ::BehaviorContext& behavior, const char* name, int (*get)())
    {
        behavior.ConstantProperty(name, get)->Attribute(AZ::Script::Attributes::Category, ScriptCategory);
    }

    void ReflectBytesAndFields(AZ::BehaviorContext& behavior)
    {
        ReflectValueClass<Bytes>(behavior, "NetcodeBytes")
            ->Method("FromText", &Bytes::FromText)
            ->Method("FromHex", &Bytes::FromHex)
            ->Method("FromBase64", &Bytes::FromBase64)
            ->Method("FromFile", &Bytes::FromFile)
            ->Method("ToText", &Bytes::ToText)
            ->Method("ToBase64", &Bytes::ToBase64)
            ->Method("GetSize", &Bytes::GetSize)
            ->Method("GetByte", &Bytes::GetByte)
            ->Method("AppendByte", &Bytes::AppendByte)
            ->Method("Append", &Bytes::Append)
            ->Method("Slice", &Bytes::Slice, { { { "Offset" }, { "Count" } } });

        const AZStd::array<AZ::BehaviorParameterOverrides, 1> getter{ { { "Path" } } };
        const AZStd::array<AZ::BehaviorParameterOverrides, 2> setter{ { { "Path" }, { "Value" } } };
        ReflectValueClass<Fields>(behavior, "NetcodeFields")
            ->Method("IsValid", &Fields::IsValid)
            ->Method("GetBool", &Fields::GetBool, getter)
            ->Method("SetBool", &Fields::SetBool, setter)
            ->Method("GetNumber", &Fields::GetNumber, getter)
            ->Method("SetNumber", &Fields::SetNumber, setter)
            ->Method("GetText", &Fields::GetText, getter)
            ->Method("SetText", &Fields::SetText, setter)
            ->Method("GetBytes", &Fields::GetBytes, getter)
            ->Method("SetBytes", &Fields::SetBytes, setter)
            ->Method("GetVector", &Fields::GetVector, getter)
            ->Method("SetVector", &Fields::SetVector, setter)
            ->Method("GetRotation", &Fields::GetRotation, getter)
            ->Method("SetRotation", &Fields::SetRotation, setter);

        ReflectConstant(behavior, "NetcodeOwner_Server", &GetConstant<NETCODE_OWNER_SERVER>);
        ReflectConstant(behavior, "NetcodeTo_Server", &GetConstant<NETCODE_TO_SERVER>);
        ReflectConstant(behavior, "NetcodeTo_All", &GetConstant<NETCODE_TO_ALL>);
    }
} // namespace LibNetcode
