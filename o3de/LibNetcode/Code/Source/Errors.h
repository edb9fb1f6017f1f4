// The gem's own failures, which it reports as the library does its own.
#pragma once

#include <AzCore/std/string/string.h>

namespace LibNetcode
{
    //! Logs why a call cannot be made, and returns false.
    bool Fail(const AZStd::string& cause);

    //! Forgets the gem's last failure, just before a call that may fail in the library.
    void ForgetFailure();

    //! Return the cause and the NETCODE_ERROR of the call that has just failed, in the gem or in the library.
    AZStd::string GetFailureText();
    int GetFailureCode();
} // namespace LibNetcode
