/* Polling a session's ICE links. The Go side is in ice.go, or in ice_absent.go if the library is built without ICE. */
#include "session.h"

int netcode_ice_poll(struct netcode_session_t *session, struct netcode_ice_event_t *event) {
    USE(s, session);
    if (!s || !CHECK_POINTER(event)) return 0;
    memset(event, 0, sizeof *event);
    int ok = 0;
    IN_GO(ok = lnc_go_ice_poll(&s->shared, event));
    lnc_session_flush_log(session, ok);
    return ok && event->type != 0;
}
