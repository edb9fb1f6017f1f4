//! A schema's structs as bytes, for a game that carries the bytes itself.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use crate::convert::bytes_of;
use crate::error::check_count;
use crate::{Error, Plain, Result, Schema, sys};

/// Encodes and decodes one struct, at the schema's precision. `T` is its generated type or, for a program with no
/// generated code, `[u8]`. Both ends need the same schema and the same version of the library.
#[derive(Debug)]
pub struct Codec<'a, T: ?Sized> {
    schema: &'a Schema,
    index: c_int,
    max_bytes: usize,
    fields: PhantomData<fn(&T)>,
}

impl Schema {
    /// Returns the codec of a row, a message, a response such as `AskResponse`, or `Input`.
    pub fn codec<T: Plain>(&self, name: &str) -> Result<Codec<'_, T>> {
        Codec::new(self, name)
    }

    /// Is like `codec`, for a struct that is passed as bytes.
    pub fn codec_untyped(&self, name: &str) -> Result<Codec<'_, [u8]>> {
        Codec::new(self, name)
    }
}

impl<'a, T: ?Sized> Codec<'a, T> {
    /// Any bytes must be a `T`.
    fn new(schema: &'a Schema, name: &str) -> Result<Self> {
        let index = schema.look_up(sys::netcode_schema_struct_index, name)?;
        let max_bytes = check_count(call!(schema.netcode_schema_max_encoded_bytes(index)))?;
        Ok(Self { schema, index, max_bytes, fields: PhantomData })
    }

    /// Returns the size of the struct's largest encoding.
    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// Writes every field that is not local to the start of `out`, and returns how many bytes that took. With a
    /// baseline, which the receiver must have too, it writes a delta if that is shorter.
    pub fn encode(&self, fields: &T, baseline: Option<&T>, out: &mut [u8]) -> Result<usize> {
        let (schema, bytes, room) = (self.schema, size_of_val(fields), out.len());
        let (baseline, out) = (baseline_of(baseline, bytes)?, writable(out));
        check_count(call!(schema.netcode_schema_encode(self.index, bytes_of(fields), baseline, bytes, out, room)))
    }

    /// Reads one struct from the start of `data`, which need not be trusted, and returns how many bytes it took. Local
    /// fields are left alone.
    pub fn decode(&self, fields: &mut T, baseline: Option<&T>, data: &[u8]) -> Result<usize> {
        let (schema, bytes) = (self.schema, size_of_val(fields));
        let (baseline, fields) = (baseline_of(baseline, bytes)?, writable(fields));
        check_count(call!(schema.netcode_schema_decode(
            self.index,
            fields,
            baseline,
            bytes,
            bytes_of(data),
            data.len()
        )))
    }
}

/// The library checks the size of the fields, and takes the baseline to be as large.
fn baseline_of<T: ?Sized>(baseline: Option<&T>, bytes: usize) -> Result<*const c_void> {
    match baseline {
        None => Ok(ptr::null()),
        Some(it) if size_of_val(it) == bytes => Ok(bytes_of(it)),
        Some(it) => Err(Error::invalid(format!("the baseline has {} bytes, and the struct {bytes}", size_of_val(it)))),
    }
}

/// As [`bytes_of`], for the library to write to.
fn writable<T: ?Sized>(value: &mut T) -> *mut c_void {
    if size_of_val(value) == 0 { bytes_of(value).cast_mut() } else { ptr::from_mut(value).cast() }
}
