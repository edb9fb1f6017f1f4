//! What belongs to no object.

use std::ffi::{CStr, c_char, c_int};
use std::sync::{Arc, Mutex, PoisonError};

use crate::convert::{int, utf8_prefix};
use crate::sys;

codes! {
    /// How much the library logs, to standard output or to the function of [`set_log_function`].
    LogLevel {
        None = NETCODE_LOG_LEVEL_NONE,
        Error = NETCODE_LOG_LEVEL_ERROR,
        Info = NETCODE_LOG_LEVEL_INFO,
        Debug = NETCODE_LOG_LEVEL_DEBUG,
    }
}

/// Sets how much is logged. A server tells a refused client nothing, so turn on errors in production.
pub fn set_log_level(level: LogLevel) {
    // SAFETY: it takes no pointers.
    unsafe { sys::netcode_log_level(level as i32) }
}

type LogFunction = Arc<dyn Fn(LogLevel, &str) + Send + Sync>;

static LOG_FUNCTION: Mutex<Option<LogFunction>> = Mutex::new(None);

/// Sends the log to a function, a line at a time and without a line ending. [`set_log_level`] still says how much is
/// logged. The function runs on the thread that called the library, and a panic in it aborts the process.
pub fn set_log_function(function: impl Fn(LogLevel, &str) + Send + Sync + 'static) {
    replace_log_function(Some(Arc::new(function)));
}

/// Sends the log to standard output again.
pub fn clear_log_function() {
    replace_log_function(None);
}

/// Returns the old function, so that it is dropped after the lock is released.
fn replace_log_function(function: Option<LogFunction>) -> Option<LogFunction> {
    let mut current = LOG_FUNCTION.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: `log_line` can be called at any time, on any thread.
    unsafe { sys::netcode_set_log_function(function.is_some().then_some(log_line)) };
    std::mem::replace(&mut current, function)
}

unsafe extern "C" fn log_line(level: c_int, line: *const c_char) {
    // The lock is not held during the call, so the function can use the library, or replace itself.
    let function = LOG_FUNCTION.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some(function) = function {
        // SAFETY: the library gives a text that lasts for the call.
        function(LogLevel::from_raw(level), &unsafe { CStr::from_ptr(line) }.to_string_lossy());
    }
}

/// Makes sockets opened from now on mark their packets for low latency.
pub fn enable_packet_tagging() {
    // SAFETY: it takes no pointers.
    unsafe { sys::netcode_enable_packet_tagging() }
}

/// Returns the version of the library that is loaded.
pub fn library_version() -> &'static str {
    // SAFETY: the text is a constant, and the library is never unloaded.
    utf8_prefix(unsafe { CStr::from_ptr(sys::netcode_library_version()) }.to_bytes())
}

/// Returns the seconds since its first call, by a clock that never steps.
pub fn time() -> f64 {
    // SAFETY: it takes no pointers.
    unsafe { sys::netcode_time() }
}

/// Returns bytes from the system's secure source, as a private key needs.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    if N > 0 {
        // SAFETY: the count is no more than the array's.
        unsafe { sys::netcode_random_bytes(bytes.as_mut_ptr(), int(N)) };
    }
    bytes
}
