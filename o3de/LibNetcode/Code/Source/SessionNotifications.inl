// Each notification of SessionNotificationBus: its name, its parameters, its arguments, and their names in Script Canvas.
#include "SessionEvents.g.inl"
LIBNETCODE_NOTIFICATION(OnBeforeTicks, (), (), )
LIBNETCODE_NOTIFICATION(OnRolledBack, (Tick tick), (tick), { "Tick" })
LIBNETCODE_NOTIFICATION(OnSessionTick, (Tick tick), (tick), { "Tick" })
LIBNETCODE_NOTIFICATION(OnDatagram, (const AZStd::string& to, Bytes datagram), (to, datagram), { "To" }, { "Datagram" })
LIBNETCODE_NOTIFICATION(OnIceEvent, (IceEvent event), (event), { "Event" })
LIBNETCODE_NOTIFICATION(OnStopped, (), (), )
