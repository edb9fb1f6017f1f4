/*
 * The pointers that the API gives out, such as a struct netcode_session_t *, are handles and not addresses. A handle's
 * low bits index a table, and its high bits are a generation that changes whenever that index is reused. So a handle
 * that is destroyed, of another class or made up is an error and not a crash. Nothing here takes a lock.
 */
#include "common.h"

#ifdef _WIN32
#include <windows.h>
#define THIS_THREAD ((uintptr_t)GetCurrentThreadId())
#else
#include <pthread.h>
#define THIS_THREAD ((uintptr_t)pthread_self())
#endif

enum { INDEX_BITS = 16, MAX_HANDLES = 1 << INDEX_BITS, CACHE_LINE = 64 };

/* Each has a cache line to itself, so that threads which use different objects do not slow each other. */
static struct __attribute__((aligned(CACHE_LINE))) handle_info {
    uintptr_t handle; /* 0 unless the handle is valid */
    uintptr_t user;   /* the thread that is between lnc_use_begin and lnc_use_end, or 0 */
    const struct lnc_class *class;
    void *object;
    uintptr_t generation;
    int pins;
    char claimed; /* set from before the handle is valid until after its last unpin */
} handles[MAX_HANDLES];

static struct handle_info *info_of(const void *handle) { return &handles[(uintptr_t)handle % MAX_HANDLES]; }

void *lnc_handle_open(const struct lnc_class *class, void *object) {
    for (uintptr_t index = 0; index < MAX_HANDLES; index++) {
        struct handle_info *info = &handles[index];
        if (__atomic_load_n(&info->claimed, __ATOMIC_RELAXED)) continue; /* cheaper than the next line */
        if (__atomic_test_and_set(&info->claimed, __ATOMIC_ACQUIRE)) continue;
        info->generation = info->generation % (UINTPTR_MAX >> INDEX_BITS) + 1; /* never 0, so no handle is NULL */
        info->class = class;
        info->object = object;
        __atomic_store_n(&info->handle, info->generation << INDEX_BITS | index, __ATOMIC_RELEASE);
        return (void *)info->handle;
    }
    lnc_fail(NETCODE_ERROR_OUT_OF_MEMORY, "there are already %d objects, which is the limit", MAX_HANDLES);
    return NULL;
}

static int is_open(const struct handle_info *info, const struct lnc_class *class, const void *handle) {
    return handle && __atomic_load_n(&info->handle, __ATOMIC_SEQ_CST) == (uintptr_t)handle && info->class == class;
}

__attribute__((cold)) static void fail_invalid(const struct lnc_class *class, const void *handle,
                                               const char *function) {
    lnc_fail(NETCODE_ERROR_INVALID_HANDLE, "%s: the %s %s", function, class->name,
             handle ? "has been destroyed, or never was one" : "is NULL");
}

void *lnc_handle_find(const struct lnc_class *class, const void *handle, const char *function) {
    struct handle_info *info = info_of(handle);
    if (is_open(info, class, handle)) return info->object;
    if (function) fail_invalid(class, handle, function);
    return NULL;
}

/* A call that returns nothing cannot show its failure, so the first is also written where a log is not set up. */
__attribute__((cold)) static void fail_in_use(const struct lnc_class *class, const char *function) {
    static char reported;
    lnc_fail(NETCODE_ERROR_IN_USE, "%s: another thread is using the %s; use it from one thread at a time", function,
             class->name);
    if (!__atomic_test_and_set(&reported, __ATOMIC_RELAXED))
        lnc_log(LNC_LOG_LEVEL_REPORT, netcode_last_error(), strlen(netcode_last_error()));
}

struct lnc_use lnc_use_begin(const struct lnc_class *class, const void *handle, const char *function) {
    struct handle_info *info = info_of(handle);
    if (is_open(info, class, handle)) {
        uintptr_t self = THIS_THREAD;
        uintptr_t user = 0;
        if (!__atomic_compare_exchange_n(&info->user, &user, self, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
            if (user == self) return (struct lnc_use){info->object, NULL};
            fail_in_use(class, function);
            return (struct lnc_use){0};
        }
        /* The last user may have destroyed the object just before. */
        if (__atomic_load_n(&info->handle, __ATOMIC_RELAXED) == (uintptr_t)handle)
            return (struct lnc_use){info->object, handle};
        __atomic_compare_exchange_n(&info->user, &self, 0, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    }
    fail_invalid(class, handle, function);
    return (struct lnc_use){0};
}

void lnc_use_end(const struct lnc_use *use) {
    /* If the call has closed the handle, its index may be another thread's by now. */
    struct handle_info *info = info_of(use->held);
    if (use->held && __atomic_load_n(&info->handle, __ATOMIC_RELAXED) == (uintptr_t)use->held)
        __atomic_store_n(&info->user, 0, __ATOMIC_RELEASE);
}

void lnc_handle_pin(const void *handle) { __atomic_add_fetch(&info_of(handle)->pins, 1, __ATOMIC_SEQ_CST); }

void lnc_handle_unpin(const void *handle) { __atomic_sub_fetch(&info_of(handle)->pins, 1, __ATOMIC_SEQ_CST); }

void lnc_handle_close(void *handle) {
    struct handle_info *info = info_of(handle);
    __atomic_store_n(&info->handle, 0, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(&info->pins, __ATOMIC_SEQ_CST) && !lnc_forked()) netcode_sleep(LNC_SPIN_SECONDS);
    __atomic_store_n(&info->user, 0, __ATOMIC_RELEASE);
    __atomic_clear(&info->claimed, __ATOMIC_RELEASE);
}

void *lnc_handle_wrap(const struct lnc_class *class, uintptr_t go) {
    lnc_log_if_failed(go != 0);
    if (!go) return NULL;
    void *handle = lnc_handle_open(class, (void *)go);
    if (!handle) IN_GO(lnc_go_release(go));
    return handle;
}

void lnc_handle_unwrap(const struct lnc_class *class, void *handle, const char *function) {
    if (!handle) return;
    uintptr_t go = (uintptr_t)lnc_handle_find(class, handle, function);
    if (!go) return;
    lnc_handle_close(handle);
    IN_GO(lnc_go_release(go));
}

void netcode_destroy_all(void) {
    for (size_t index = 0; index < MAX_HANDLES; index++) {
        uintptr_t handle = __atomic_load_n(&handles[index].handle, __ATOMIC_ACQUIRE);
        if (handle) handles[index].class->destroy((void *)handle);
    }
}
