//! Many messages in one call, which is faster for small ones.

use std::ffi::{c_int, c_void};
use std::fmt;
use std::marker::PhantomData;

use crate::convert::{bytes_of, int, zeroed};
use crate::schema::assert_schema;
use crate::{Channel, Error, Message, SendOptions, Session, To, sys};

/// How many messages are converted at a time, on the stack.
const CHUNK: usize = 128;

/// One message of a batch. It borrows its data.
#[derive(Clone, Copy, Debug)]
pub struct Outgoing<'a> {
    to: To,
    /// The hash of a typed message's schema. Raw bytes have none.
    schema: Option<u64>,
    /// A message type, or for raw bytes a channel.
    index: c_int,
    data: *const c_void,
    bytes: usize,
    options: SendOptions,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Outgoing<'a> {
    /// As [`Session::send_message`].
    pub fn message<T: Message>(to: To, message: &'a T, options: SendOptions) -> Self {
        let (data, bytes) = (bytes_of(message), size_of::<T>());
        Self { to, schema: Some(T::SCHEMA), index: T::INDEX, data, bytes, options, borrow: PhantomData }
    }

    /// As [`Session::send_bytes`].
    pub fn bytes(to: To, channel: Channel, data: &'a [u8], options: SendOptions) -> Self {
        let (data, bytes) = (bytes_of(data), data.len());
        Self { to, schema: None, index: channel.0, data, bytes, options, borrow: PhantomData }
    }

    fn to_raw(self, options: &sys::netcode_send_options_t) -> sys::netcode_outgoing_t {
        sys::netcode_outgoing_t {
            to: self.to.to_raw(),
            typed: self.schema.is_some().into(),
            index: self.index,
            bytes: int(self.bytes) as u32,
            data: self.data,
            options,
        }
    }
}

/// A batch that stopped at a message which failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchError {
    /// How many messages were queued, and so the index of the one that failed.
    pub queued: usize,
    pub error: Error,
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "message {} of the batch failed: {}", self.queued, self.error)
    }
}

impl std::error::Error for BatchError {}

impl Session {
    /// Queues messages in order, until one fails.
    #[track_caller]
    pub fn send_batch(&mut self, batch: &[Outgoing<'_>]) -> Result<(), BatchError> {
        for schema in batch.iter().filter_map(|message| message.schema) {
            assert_schema::<Outgoing<'_>>(schema, self.schema);
        }
        let mut options = [zeroed::<sys::netcode_send_options_t>(); CHUNK];
        let mut raw = [zeroed::<sys::netcode_outgoing_t>(); CHUNK];
        for (number, chunk) in batch.chunks(CHUNK).enumerate() {
            for ((message, raw), options) in chunk.iter().zip(&mut raw).zip(&mut options) {
                *options = message.options.to_raw();
                *raw = message.to_raw(options);
            }
            let queued = call!(self.netcode_session_send_batch(raw.as_ptr(), int(chunk.len()))) as usize;
            if queued < chunk.len() {
                return Err(BatchError { queued: number * CHUNK + queued, error: Error::last() });
            }
        }
        Ok(())
    }
}
