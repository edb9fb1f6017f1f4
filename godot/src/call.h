/*
 * One call from GDScript: its arguments, its result and its first failure.
 *
 * A method reads all of its arguments, and then asks ok() once. After a failure each reader does nothing, and returns
 * a harmless value. The failure is reported when the method has returned, and the result is then its kind's fallback.
 */
#ifndef NETCODE_GODOT_CALL_H
#define NETCODE_GODOT_CALL_H

#include "engine.h"

#include <netcode_session.h>

/* What a NetcodeNative object owns. */
struct native {
    struct netcode_schema_t *schema;
    /* One for each struct of the schema. A record type's index is also its layout's. */
    struct layout *layouts;
    int layout_count;
    struct netcode_session_t *session;
};

enum { MESSAGE_BYTES = 1024 };

struct call {
    struct native *native;
    const variant *const *arguments;
    variant result;
    /* A NETCODE_ERROR, and its sentence. */
    int code;
    char *message;
    struct scratch *scratch;
};

/* A result is of a Variant type, and is that type's empty value after a failure. Or it is one of these. */
enum {
    RESULT_ERROR = TYPE(VARIANT_MAX), /* Godot's Error */
    RESULT_COUNT,                     /* an int, which is -1 after a failure */
    RESULT_PARTIAL                    /* an int that says how much was done, even after a failure */
};

struct method {
    const char *name;
    void (*run)(struct call *call);
    int argument_count;
    int result;
};

/* Each list ends with a method that has no name. */
extern const struct method generated_methods[], library_methods[], schema_methods[], session_methods[],
    record_methods[], message_methods[];

/* Runs a method for the engine. */
void call_method(void *method, GDExtensionClassInstancePtr native, const GDExtensionConstVariantPtr *arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error);

/* The last failure on this thread, whether the library or the extension found it. */
int last_failure_code(void);
const char *last_failure_message(void);

static inline bool ok(const struct call *call) { return call->code == NETCODE_ERROR_NONE; }

#ifdef __MINGW32__
#define PRINTF_FORMAT gnu_printf /* which MinGW's own printf follows in C11 */
#else
#define PRINTF_FORMAT printf
#endif
__attribute__((format(PRINTF_FORMAT, 3, 4))) void fail(struct call *call, int code, const char *format, ...);
#define REFUSE(call, ...) fail(call, NETCODE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* Takes the library's error unless its function has succeeded. Returns ok(). */
bool check(struct call *call, bool has_succeeded);

/* Returns zeroed memory that lasts until the call ends. */
void *scratch(struct call *call, size_t bytes);

/* Like calloc, but never NULL. Running out of memory ends the process, as it does in the engine. */
void *allocate(size_t count, size_t bytes);

#define ARGUMENT(index) (call->arguments[index])

struct netcode_schema_t *schema_of(struct call *call);
struct netcode_session_t *session_of(struct call *call);

/* Each reader checks a value's type and range. "what" names the value in an error. */
bool expect(struct call *call, const variant *value, const char *what, GDExtensionVariantType type, const char *wanted);
bool is_text(const variant *value);
bool to_bool(struct call *call, const variant *value, const char *what);
int64_t to_ranged(struct call *call, const variant *value, const char *what, int64_t min, int64_t max);
int to_int(struct call *call, const variant *value, const char *what);
uint32_t to_uint32(struct call *call, const variant *value, const char *what);
int64_t to_int64(struct call *call, const variant *value, const char *what);
/* GDScript has no unsigned type, so a negative int stands for a number of 2^63 or more. */
uint64_t to_uint64(struct call *call, const variant *value, const char *what);
double to_double(struct call *call, const variant *value, const char *what);
const char *to_text(struct call *call, const variant *value, const char *what);
/* Returns NULL for an empty String. */
const char *to_optional_text(struct call *call, const variant *value, const char *what);

struct bytes {
    const uint8_t *data;
    size_t size;
};
struct bytes to_bytes(struct call *call, const variant *value, const char *what);
const uint8_t *to_exact_bytes(struct call *call, const variant *value, const char *what, size_t size);
/* Returns NULL for an empty PackedByteArray. */
const uint8_t *to_optional_bytes(struct call *call, const variant *value, const char *what, size_t size);

/* Returns the size of an Array or of any packed array. */
size_t to_size(struct call *call, const variant *value, const char *what);

/* Returns three doubles for a Vector2 or a Vector3. The optional form returns NULL for null. */
const double *to_point(struct call *call, const variant *value, const char *what);
const double *to_optional_point(struct call *call, const variant *value, const char *what);

/* Each looks up a name in the schema, and returns its index. */
int to_record_type(struct call *call, const variant *value, const char *what);
int to_message_type(struct call *call, const variant *value, const char *what);
int to_channel(struct call *call, const variant *value, const char *what);
int to_role(struct call *call, const variant *value, const char *what);

/* Calls visit with each key of a Dictionary, as text, until the call fails. */
typedef void entry_visitor(struct call *call, const char *key, const variant *value, void *context);
void each_entry(struct call *call, const variant *dictionary, const char *what, entry_visitor *visit, void *context);

#endif
