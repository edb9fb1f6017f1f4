#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local int last_code;
static _Thread_local char last_message[MESSAGE_BYTES];

int last_failure_code(void) { return last_code; }

const char *last_failure_message(void) { return last_message; }

void fail(struct call *call, int code, const char *format, ...) {
    if (!ok(call)) return;
    call->code = code;
    call->message = scratch(call, MESSAGE_BYTES);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->message, MESSAGE_BYTES, format, arguments);
    va_end(arguments);
}

bool check(struct call *call, bool has_succeeded) {
    if (!has_succeeded) fail(call, netcode_last_error_code(), "%s", netcode_last_error());
    return ok(call);
}

void *allocate(size_t count, size_t bytes) {
    void *memory = calloc(count ? count : 1, bytes ? bytes : 1);
    if (!memory) abort();
    return memory;
}

struct scratch {
    struct scratch *next;
    uint64_t memory[];
};

void *scratch(struct call *call, size_t bytes) {
    struct scratch *block = allocate(1, sizeof *block + bytes);
    block->next = call->scratch;
    call->scratch = block;
    return block->memory;
}

/* Returns the nearest of Godot's Error values to a NETCODE_ERROR. */
static int godot_error(int code) {
    enum {
        OK = 0,
        FAILED = 1,
        ERR_UNAVAILABLE = 2,
        ERR_UNCONFIGURED = 3,
        ERR_UNAUTHORIZED = 4,
        ERR_OUT_OF_MEMORY = 6,
        ERR_FILE_CANT_OPEN = 12,
        ERR_CANT_CREATE = 20,
        ERR_CONNECTION_ERROR = 27,
        ERR_INVALID_DATA = 30,
        ERR_INVALID_PARAMETER = 31,
        ERR_DOES_NOT_EXIST = 33,
        ERR_PARSE_ERROR = 43,
        ERR_BUSY = 44
    };
    static const int errors[] = {
        [NETCODE_ERROR_INVALID_ARGUMENT] = ERR_INVALID_PARAMETER,
        [NETCODE_ERROR_INVALID_HANDLE] = ERR_UNCONFIGURED,
        [NETCODE_ERROR_OUT_OF_MEMORY] = ERR_OUT_OF_MEMORY,
        [NETCODE_ERROR_SOCKET] = ERR_CANT_CREATE,
        [NETCODE_ERROR_INVALID_TOKEN] = ERR_INVALID_DATA,
        [NETCODE_ERROR_NOT_CONNECTED] = ERR_CONNECTION_ERROR,
        [NETCODE_ERROR_INVALID_SCHEMA] = ERR_PARSE_ERROR,
        [NETCODE_ERROR_WRONG_MODE] = ERR_UNAVAILABLE,
        [NETCODE_ERROR_TABLE_FULL] = ERR_OUT_OF_MEMORY,
        [NETCODE_ERROR_NO_RECORD] = ERR_DOES_NOT_EXIST,
        [NETCODE_ERROR_NO_CLIENT] = ERR_DOES_NOT_EXIST,
        [NETCODE_ERROR_NOT_ALLOWED] = ERR_UNAUTHORIZED,
        [NETCODE_ERROR_TOO_LARGE] = ERR_INVALID_PARAMETER,
        [NETCODE_ERROR_QUEUE_FULL] = ERR_BUSY,
        [NETCODE_ERROR_NO_STREAM] = ERR_DOES_NOT_EXIST,
        [NETCODE_ERROR_FILE] = ERR_FILE_CANT_OPEN,
        [NETCODE_ERROR_INVALID_SAVE] = ERR_INVALID_DATA,
        [NETCODE_ERROR_UNSAFE] = ERR_UNAUTHORIZED,
        [NETCODE_ERROR_NOT_BUILT] = ERR_UNAVAILABLE,
        [NETCODE_ERROR_INVALID_RECORDING] = ERR_INVALID_DATA,
    };
    if (code == NETCODE_ERROR_NONE) return OK;
    return (size_t)code < sizeof errors / sizeof *errors && errors[code] ? errors[code] : FAILED;
}

static void report(const struct method *method, const struct call *call) {
    last_code = call->code;
    strcpy(last_message, call->message);
    if (call->code == NETCODE_ERROR_QUEUE_FULL) return; /* that is no mistake: the game tries again later */
    char text[MESSAGE_BYTES + 16];
    snprintf(text, sizeof text, "Netcode: %s", call->message);
    engine.print_error(text, method->name, "addons/netcode", 0, false);
}

void call_method(void *userdata, GDExtensionClassInstancePtr native, const GDExtensionConstVariantPtr *arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const struct method *method = userdata;
    struct call call = {.native = native, .arguments = (const variant *const *)arguments};
    if (count == method->argument_count)
        method->run(&call);
    else
        REFUSE(&call, "%s takes %d arguments, and not %d", method->name, method->argument_count, (int)count);

    if (method->result == RESULT_ERROR) {
        call.result = make_int(godot_error(call.code));
    } else if (method->result == RESULT_PARTIAL) {
        if (type_of(&call.result) == TYPE(NIL)) call.result = make_int(0);
    } else if (!ok(&call)) {
        release(&call.result);
        call.result = method->result == RESULT_COUNT ? make_int(-1) : make_empty(method->result);
    }
    if (!ok(&call)) report(method, &call);
    while (call.scratch) {
        struct scratch *next = call.scratch->next;
        free(call.scratch);
        call.scratch = next;
    }
    release(result);
    *(variant *)result = call.result;
    error->error = GDEXTENSION_CALL_OK;
}

struct netcode_schema_t *schema_of(struct call *call) {
    if (!call->native->schema) fail(call, NETCODE_ERROR_INVALID_HANDLE, "there is no valid schema");
    return call->native->schema;
}

struct netcode_session_t *session_of(struct call *call) {
    if (!call->native->session) fail(call, NETCODE_ERROR_INVALID_HANDLE, "the session is not running");
    return call->native->session;
}
