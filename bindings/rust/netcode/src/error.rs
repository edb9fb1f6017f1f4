//! Failures, and how C's return values show them.

use std::ffi::{CStr, c_int};
use std::fmt;
use std::ptr::NonNull;

use crate::sys;

pub type Result<T, E = Error> = std::result::Result<T, E>;

codes! {
    /// The cause of a failure, for code to act on.
    ErrorKind {
        Other = NETCODE_ERROR_NONE,
        InvalidArgument = NETCODE_ERROR_INVALID_ARGUMENT,
        InvalidHandle = NETCODE_ERROR_INVALID_HANDLE,
        OutOfMemory = NETCODE_ERROR_OUT_OF_MEMORY,
        Socket = NETCODE_ERROR_SOCKET,
        Forked = NETCODE_ERROR_FORKED,
        Internal = NETCODE_ERROR_INTERNAL,
        InvalidToken = NETCODE_ERROR_INVALID_TOKEN,
        NotConnected = NETCODE_ERROR_NOT_CONNECTED,
        InvalidSchema = NETCODE_ERROR_INVALID_SCHEMA,
        WrongMode = NETCODE_ERROR_WRONG_MODE,
        TableFull = NETCODE_ERROR_TABLE_FULL,
        NoRecord = NETCODE_ERROR_NO_RECORD,
        NoClient = NETCODE_ERROR_NO_CLIENT,
        NotAllowed = NETCODE_ERROR_NOT_ALLOWED,
        TooLarge = NETCODE_ERROR_TOO_LARGE,
        /// Try again in a later frame.
        QueueFull = NETCODE_ERROR_QUEUE_FULL,
        NoStream = NETCODE_ERROR_NO_STREAM,
        File = NETCODE_ERROR_FILE,
        InvalidSave = NETCODE_ERROR_INVALID_SAVE,
        Unsafe = NETCODE_ERROR_UNSAFE,
        NotBuilt = NETCODE_ERROR_NOT_BUILT,
        InvalidRecording = NETCODE_ERROR_INVALID_RECORDING,
        /// Data to decode is cut short, or is of another struct.
        Malformed = NETCODE_ERROR_MALFORMED,
        /// Another thread is in a call on the same session.
        InUse = NETCODE_ERROR_IN_USE,
    }
}

/// A call that failed, and so changed nothing. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    sentence: String,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, sentence: impl Into<String>) -> Self {
        Self { kind, sentence: sentence.into() }
    }

    pub(crate) fn invalid(sentence: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, sentence)
    }

    /// Returns this thread's last failure.
    pub(crate) fn last() -> Self {
        // SAFETY: the text is never null, and is copied before the thread's next call.
        let (code, text) = unsafe { (sys::netcode_last_error_code(), CStr::from_ptr(sys::netcode_last_error())) };
        Self::new(ErrorKind::from_raw(code), text.to_string_lossy())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl std::error::Error for Error {}

pub fn check(status: c_int) -> Result<()> {
    if status == sys::NETCODE_ERROR { Err(Error::last()) } else { Ok(()) }
}

pub fn check_id(id: u64) -> Result<u64> {
    if id == 0 { Err(Error::last()) } else { Ok(id) }
}

pub fn check_count<T: TryInto<usize>>(count: T) -> Result<usize> {
    count.try_into().map_err(|_| Error::last())
}

pub fn check_pointer<T>(pointer: *mut T) -> Result<NonNull<T>> {
    NonNull::new(pointer).ok_or_else(Error::last)
}
