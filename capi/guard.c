/*
 * Keeps Go from interfering with the application's signals.
 *
 * When it loads, Go adds SA_ONSTACK to the application's signal handlers. Later, a signal may arrive while a thread is
 * on a small Go stack. Either crashes a runtime that stops its threads by signal, as .NET, Mono and Boehm's collector
 * do. So this file does three things:
 *
 * - It puts the application's handlers back after Go has started.
 * - It blocks the application's signals while Go starts, so that Go's own threads inherit that mask.
 * - It blocks the same signals on an application's thread for as long as that thread is in Go.
 *
 * The last takes two system calls, and is never skipped: any thread may install a handler at any moment, and finding
 * that out would take a system call too. The way to save them is not to enter Go, as events.c and deferred.c do.
 */
#include "common.h"

#ifdef _WIN32

#include <windows.h>

/* Go cannot be unloaded, so FreeLibrary must not unmap it. */
__attribute__((constructor)) static void pin(void) {
    static const char inside = 0;
    HMODULE module;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &inside, &module);
}

int lnc_enter(struct lnc_guard *guard) {
    (void)guard;
    return 1;
}

void lnc_leave(struct lnc_guard *guard) { (void)guard; }

int lnc_forked(void) { return 0; }

#else

#include <pthread.h>

static sigset_t application_signals; /* every signal that Go does not need */
static sigset_t mask_at_load;
static struct sigaction handlers_at_load[NSIG];
static int forked;

static void mark_forked(void) { forked = 1; }

int lnc_forked(void) { return forked; }

/* This must run before Go's constructor. A priority ensures that only in an ELF shared library. Other builds define
 * LNC_ORDERED_BY_LINKER and call it themselves: see cmake/first.c. */
#ifndef LNC_ORDERED_BY_LINKER
__attribute__((constructor(101)))
#endif
void lnc_before_go_starts(void) {
    static const int go_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGURG, SIGPROF};
    sigfillset(&application_signals);
    for (size_t i = 0; i < sizeof go_signals / sizeof *go_signals; i++) sigdelset(&application_signals, go_signals[i]);

    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &handlers_at_load[number]);
    pthread_sigmask(SIG_BLOCK, &application_signals, &mask_at_load);
}

/* Go's object is linked first, so its constructor has run by now. */
__attribute__((constructor)) static void after_go_starts(void) {
    for (int number = 1; number < NSIG; number++) {
        /* Go's threads unblock SIGCHLD whatever they inherit, so its handler needs the SA_ONSTACK. */
        if (number != SIGCHLD && sigismember(&application_signals, number) == 1)
            sigaction(number, &handlers_at_load[number], NULL);
    }
    pthread_sigmask(SIG_SETMASK, &mask_at_load, NULL);
    pthread_atfork(NULL, NULL, mark_forked);
}

int lnc_enter(struct lnc_guard *guard) {
    static __thread int attached;
    if (forked) {
        static const char why[] = "the library does not work in a child made by fork: load it after forking, or exec";
        lnc_set_error(NETCODE_ERROR_FORKED, why, sizeof why - 1);
        return 0;
    }
    pthread_sigmask(SIG_BLOCK, &application_signals, &guard->mask);
    if (!attached) {
        /* On a thread's first call, Go unblocks SIGCHLD and SIGRTMIN. So make an empty call, and block them again. */
        lnc_go_attach();
        pthread_sigmask(SIG_BLOCK, &application_signals, NULL);
        attached = 1;
    }
    return 1;
}

void lnc_leave(struct lnc_guard *guard) { pthread_sigmask(SIG_SETMASK, &guard->mask, NULL); }

#endif
