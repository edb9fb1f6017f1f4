//! Schemas, and the traits by which generated code describes one.

use std::any::type_name;
use std::ffi::{c_char, c_int};
use std::ptr::NonNull;

use crate::convert::{bytes_of, c_text};
use crate::error::{check_count, check_pointer};
use crate::{Bool, List, RecordId, Result, Text, sys};

/// A compiled schema. Any number of sessions and threads may share one, and a session outlives it safely.
#[derive(Debug)]
pub struct Schema(NonNull<sys::netcode_schema_t>);

// SAFETY: a schema never changes.
unsafe impl Send for Schema {}
// SAFETY: the same.
unsafe impl Sync for Schema {}

/// The index of a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel(pub i32);

/// The index of a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role(pub i32);

impl Schema {
    /// Compiles YAML or JSON. If it has a mistake, the error gives its line, column and cause.
    pub fn new(text: impl AsRef<[u8]>) -> Result<Self> {
        let text = text.as_ref();
        // SAFETY: the text has the length that is given.
        let raw = unsafe { sys::netcode_schema_create_named(c"schema".as_ptr(), bytes_of(text), text.len()) };
        check_pointer(raw).map(Self)
    }

    /// Returns a digest of what the schema means.
    pub fn hash(&self) -> u64 {
        // SAFETY: the handle is live.
        unsafe { sys::netcode_schema_hash(self.as_raw()) }
    }

    pub fn channel(&self, name: &str) -> Result<Channel> {
        self.look_up(sys::netcode_schema_channel, name).map(Channel)
    }

    pub fn role(&self, name: &str) -> Result<Role> {
        self.look_up(sys::netcode_schema_role, name).map(Role)
    }

    pub fn as_raw(&self) -> *mut sys::netcode_schema_t {
        self.0.as_ptr()
    }

    pub(crate) fn look_up(
        &self,
        function: unsafe extern "C" fn(*mut sys::netcode_schema_t, *const c_char) -> c_int,
        name: &str,
    ) -> Result<i32> {
        // SAFETY: the handle is live, and the name outlasts the call.
        let index = unsafe { function(self.as_raw(), c_text(name)?.as_ptr()) };
        check_count(index).and(Ok(index))
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and nothing borrows it.
        unsafe { sys::netcode_schema_destroy(self.as_raw()) }
    }
}

/// A type that the library may fill with any bytes.
///
/// # Safety
///
/// Every pattern of bits must be a value of the type, and it must need no more than 8-byte alignment.
pub unsafe trait Plain: Copy + 'static {
    fn zeroed() -> Self {
        // SAFETY: zeros are one such pattern.
        unsafe { std::mem::zeroed() }
    }
}

macro_rules! plain {
    ($($name:ty),*) => {$(
        // SAFETY: it is a number, wraps one, or has no bits.
        unsafe impl Plain for $name {}
    )*};
}

plain!((), u8, i32, i64, f32, f64, Bool, RecordId);
// SAFETY: it has only plain items.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}
// SAFETY: its methods check the count.
unsafe impl<T: Plain, const MAX: usize> Plain for List<T, MAX> {}
// SAFETY: its methods check the bytes.
unsafe impl<const MAX: usize> Plain for Text<MAX> {}

/// The row of a record type. A session panics if it is given a generated type of another schema.
///
/// # Safety
///
/// The type must be laid out as the schema's record type is.
pub unsafe trait Record: Plain {
    /// The [`Schema::hash`].
    const SCHEMA: u64;
    /// Its place in the schema.
    const INDEX: i32;
    const CAPACITY: usize;
}

/// A record type of which there is exactly one.
pub trait Singleton: Record {}

/// The fields of a message type.
///
/// # Safety
///
/// The type must be laid out as the schema's message type is.
pub unsafe trait Message: Plain {
    /// The [`Schema::hash`].
    const SCHEMA: u64;
    /// Its place in the schema.
    const INDEX: i32;
}

/// A message type that has a response.
///
/// # Safety
///
/// The response must be laid out as the schema's is.
pub unsafe trait Request: Message {
    type Response: Plain;
}

/// What a player does in one tick.
///
/// # Safety
///
/// The type must be laid out as the schema's input is.
pub unsafe trait Input: Plain {
    /// The [`Schema::hash`].
    const SCHEMA: u64;
}

/// Guards each use of the library's memory as a generated type.
#[track_caller]
pub(crate) fn assert_schema<T>(of_type: u64, of_session: u64) {
    assert!(of_type == of_session, "{} was not generated from this session's schema", type_name::<T>());
}
