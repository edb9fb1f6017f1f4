//! Raw bytes, typed messages and requests.

use crate::convert::{bytes_of, int};
use crate::error::{check, check_count, check_id};
use crate::schema::assert_schema;
use crate::{Channel, Message, Peer, RecordId, Request, RequestId, Result, Session, To, sys};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SendOptions {
    /// Which of the channel's separate orders it belongs to.
    pub key: usize,
    /// It then reaches only those who hold the record, after the record does.
    pub record: Option<RecordId>,
    /// On an `ordered_with_updates` channel: it is unreliable, and the newest wins.
    pub update: bool,
    /// How many seconds a request waits for its response. 0 means 10.
    pub timeout: f32,
}

impl SendOptions {
    pub(super) fn to_raw(self) -> sys::netcode_send_options_t {
        sys::netcode_send_options_t {
            size: size_of::<sys::netcode_send_options_t>() as u32,
            key: int(self.key),
            record_id: self.record.unwrap_or_default().0,
            update: self.update.into(),
            timeout: self.timeout,
        }
    }
}

impl Session {
    /// Queues a copy of some bytes, which arrive as [`Event::Bytes`](crate::Event::Bytes).
    pub fn send_bytes(&mut self, to: To, channel: Channel, data: &[u8], options: SendOptions) -> Result<()> {
        check(call!(self.netcode_channel_send(to.to_raw(), channel.0, bytes_of(data), data.len(), &options.to_raw())))
    }

    /// Returns how many bytes a channel's queue can take now.
    pub fn channel_space(&self, to: To, channel: Channel) -> Result<usize> {
        check_count(call!(self.netcode_channel_space(to.to_raw(), channel.0)))
    }

    /// Queues a typed message.
    #[track_caller]
    pub fn send_message<T: Message>(&mut self, to: To, message: &T, options: SendOptions) -> Result<()> {
        assert_schema::<T>(T::SCHEMA, self.schema);
        let fields = bytes_of(message);
        check(call!(self.netcode_message_send(to.to_raw(), T::INDEX, fields, size_of::<T>(), &options.to_raw())))
    }

    /// Queues a request, which ends in one `Response` or `RequestFailed`.
    #[track_caller]
    pub fn send_request<T: Request>(&mut self, to: Peer, request: &T, options: SendOptions) -> Result<RequestId> {
        assert_schema::<T>(T::SCHEMA, self.schema);
        let fields = bytes_of(request);
        let id = call!(self.netcode_request_send(to.to_raw(), T::INDEX, fields, size_of::<T>(), &options.to_raw()));
        check_id(id).map(RequestId)
    }

    /// Answers a request of type `T`, in this frame or a later one.
    #[track_caller]
    pub fn respond<T: Request>(&mut self, request: RequestId, response: &T::Response) -> Result<()> {
        assert_schema::<T>(T::SCHEMA, self.schema);
        check(call!(self.netcode_request_respond(request.0, bytes_of(response), size_of_val(response))))
    }
}
