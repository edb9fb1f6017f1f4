//! Records, messages and input by reflection, for a program that has no generated code.
//!
//! A struct is passed as bytes, which start from a [`StructInfo`](crate::StructInfo)'s `defaults`.

use std::ptr::NonNull;
use std::slice;

use crate::convert::{bytes_of, c_text, int, zeroed};
use crate::error::{check, check_id, check_pointer};
use crate::{Peer, RecordId, RequestId, Result, SendOptions, Session, To, Value, ValueInfo};

impl Session {
    /// Returns the id and the owner of each record that this peer holds, of the type with an index.
    pub fn records_untyped(&self, record_type: usize) -> Result<impl Iterator<Item = (RecordId, Peer)>> {
        let table = check_pointer(call!(self.netcode_session_table(int(record_type))).cast_mut())?;
        // SAFETY: each array has an element for each slot, and nothing changes them while the session is borrowed.
        let (ids, owners) = unsafe {
            let table = table.as_ref();
            let slots = table.slots as usize;
            (slice::from_raw_parts(table.ids, slots), slice::from_raw_parts(table.owners, slots))
        };
        Ok(ids.iter().zip(owners).filter_map(|(&id, &owner)| Some((RecordId::unless_none(id)?, Peer::from_raw(owner)))))
    }

    /// As [`create`](Self::create).
    pub fn create_untyped(&mut self, record_type: usize, owner: Peer) -> Result<RecordId> {
        check_id(call!(self.netcode_record_create(int(record_type), owner.to_raw()))).map(RecordId)
    }

    /// Reads one value of a record, by a path such as `pack[2].weight`.
    pub fn value(&self, id: RecordId, path: &str) -> Result<Value> {
        let (address, info) = self.locate(id, path)?;
        // SAFETY: the value has so many bytes, none of which is padding.
        Ok(info.decode(unsafe { slice::from_raw_parts(address.as_ptr(), info.data_bytes()) }))
    }

    /// Writes one value of a record. It fails if the value is of another kind, or does not fit.
    pub fn set_value(&mut self, id: RecordId, path: &str, value: &Value) -> Result<()> {
        let (address, info) = self.locate(id, path)?;
        let data = info.encode(value)?;
        // SAFETY: the value has so many bytes, any bytes are valid in a row, and no row is borrowed.
        unsafe { address.as_ptr().copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        Ok(())
    }

    /// As [`set_input`](Self::set_input).
    pub fn set_input_untyped(&mut self, fields: &[u8]) -> Result<()> {
        check(call!(self.netcode_input_set(bytes_of(fields), fields.len())))
    }

    /// As [`send_message`](Self::send_message).
    pub fn send_message_untyped(
        &mut self,
        to: To,
        message_type: usize,
        fields: &[u8],
        options: SendOptions,
    ) -> Result<()> {
        let (to, index, options) = (to.to_raw(), int(message_type), options.to_raw());
        check(call!(self.netcode_message_send(to, index, bytes_of(fields), fields.len(), &options)))
    }

    /// As [`send_request`](Self::send_request).
    pub fn send_request_untyped(
        &mut self,
        to: Peer,
        message_type: usize,
        fields: &[u8],
        options: SendOptions,
    ) -> Result<RequestId> {
        let (to, index, options) = (to.to_raw(), int(message_type), options.to_raw());
        check_id(call!(self.netcode_request_send(to, index, bytes_of(fields), fields.len(), &options))).map(RequestId)
    }

    /// As [`respond`](Self::respond).
    pub fn respond_untyped(&mut self, request: RequestId, fields: &[u8]) -> Result<()> {
        check(call!(self.netcode_request_respond(request.0, bytes_of(fields), fields.len())))
    }

    fn locate(&self, id: RecordId, path: &str) -> Result<(NonNull<u8>, ValueInfo)> {
        let mut raw = zeroed();
        let address = check_pointer(call!(self.netcode_record_value(id.0, c_text(path)?.as_ptr(), &mut raw)))?;
        Ok((address.cast(), ValueInfo::from_raw(&raw)))
    }
}
