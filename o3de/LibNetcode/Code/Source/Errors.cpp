#include "Errors.h"

#include <AzCore/Debug/Trace.h>
#include <AzCore/std/string/fixed_string.h>
#include <netcode_ext.h>

namespace LibNetcode
{
    // It has a fixed size because a thread may outlive the engine's allocators.
    static thread_local AZStd::fixed_string<512> s_failure;

    bool Fail(const AZStd::string& cause)
    {
        s_failure = AZStd::string_view(cause).substr(0, s_failure.max_size());
        AZ_Warning("LibNetcode", false, "%s", cause.c_str());
        return false;
    }

    void ForgetFailure()
    {
        s_failure.clear();
    }

    AZStd::string GetFailureText()
    {
        return s_failure.empty() ? netcode_last_error() : s_failure.c_str();
    }

    int GetFailureCode()
    {
        return s_failure.empty() ? netcode_last_error_code() : NETCODE_ERROR_INVALID_ARGUMENT;
    }
} // namespace LibNetcode
