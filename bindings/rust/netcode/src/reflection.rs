//! A schema's structs and values, for scripts and tools that have no generated code.

use std::ffi::c_int;

use crate::convert::{array_text, c_text, int, utf8_prefix, zeroed};
use crate::error::check;
use crate::{Error, ErrorKind, RecordId, Result, Schema, sys};

codes! {
    /// What a struct of a schema is for.
    StructKind {
        Record = NETCODE_STRUCT_RECORD,
        Message = NETCODE_STRUCT_MESSAGE,
        Response = NETCODE_STRUCT_RESPONSE,
        Input = NETCODE_STRUCT_INPUT,
    }
}

codes! {
    /// The type of a value. Each has the [`Value`] of the same name.
    Kind {
        Bool = NETCODE_KIND_BOOL,
        Int = NETCODE_KIND_INT,
        Int64 = NETCODE_KIND_INT64,
        Float = NETCODE_KIND_FLOAT,
        Double = NETCODE_KIND_DOUBLE,
        Ref = NETCODE_KIND_REF,
        Text = NETCODE_KIND_TEXT,
        Bytes = NETCODE_KIND_BYTES,
        Enum = NETCODE_KIND_ENUM,
        Flags = NETCODE_KIND_FLAGS,
    }
}

codes! {
    /// The part that a value plays in its record type's transform.
    TransformPart {
        None = NETCODE_TRANSFORM_NONE,
        Position = NETCODE_TRANSFORM_POSITION,
        Rotation = NETCODE_TRANSFORM_ROTATION,
        Parent = NETCODE_TRANSFORM_PARENT,
    }
}

/// A row, a message, a response or the input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StructInfo {
    pub name: String,
    pub kind: StructKind,
    /// The index of the record type or the message type that it belongs to. The input has none.
    pub type_index: Option<usize>,
    /// For a record type: the maximum number of records, and the number of optional groups.
    pub capacity: usize,
    pub optional_count: usize,
    /// Its values, with inner structs, arrays and lists flattened.
    pub values: Vec<ValueInfo>,
    /// The whole struct with the schema's defaults. Start each new message or input from a copy.
    pub defaults: Vec<u8>,
}

impl StructInfo {
    /// Finds a value by a path such as `pack[2].weight`.
    pub fn value(&self, path: &str) -> Result<&ValueInfo> {
        let found = self.values.iter().find(|value| value.path == path);
        found.ok_or_else(|| Error::invalid(format!("{} has no value {path:?}", self.name)))
    }
}

/// One value of a struct.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ValueInfo {
    /// Such as `health`, `items.count` or `items[2].weight`.
    pub path: String,
    /// As the schema writes it, such as `vec3` or an enum's name.
    pub type_name: String,
    pub kind: Kind,
    /// The number of components, of an enum's values or of flags, or the room for text or bytes.
    pub count: usize,
    /// Its position in the struct and its size, in bytes.
    pub offset: usize,
    pub bytes: usize,
    /// The index of the struct's top-level field that contains it.
    pub field: usize,
    /// The maximum number of bits that it takes on the wire.
    pub bits: usize,
    /// It is a `bool` of the input that has `event: true`.
    pub is_event: bool,
    pub transform_part: TransformPart,
}

/// A copy of one value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    Bool(bool),
    Int(i32),
    Int64(i64),
    /// The components of a float, an angle, a vector or a rotation.
    Float(Vec<f32>),
    Double(Vec<f64>),
    Ref(RecordId),
    Text(String),
    Bytes(Vec<u8>),
    Enum(i32),
    Flags(u32),
}

impl ValueInfo {
    pub(crate) fn from_raw(raw: &sys::netcode_value_info_t) -> Self {
        Self {
            path: array_text(&raw.path),
            type_name: array_text(&raw.type_name),
            kind: Kind::from_raw(raw.kind),
            count: raw.count as usize,
            offset: raw.offset as usize,
            bytes: raw.bytes as usize,
            field: raw.field as usize,
            bits: raw.bits as usize,
            is_event: raw.is_event != 0,
            transform_part: TransformPart::from_raw(raw.transform_part),
        }
    }

    /// Reads the value from the bytes of its whole struct.
    pub fn read(&self, fields: &[u8]) -> Result<Value> {
        let data = fields.get(self.offset..self.offset + self.data_bytes());
        Ok(self.decode(data.ok_or_else(|| self.outside(fields.len()))?))
    }

    /// Writes the value into the bytes of its whole struct. It fails if the value is of another kind, or does not fit.
    pub fn write(&self, fields: &mut [u8], value: &Value) -> Result<()> {
        let (data, size) = (self.encode(value)?, fields.len());
        fields.get_mut(self.offset..self.offset + data.len()).ok_or_else(|| self.outside(size))?.copy_from_slice(&data);
        Ok(())
    }

    /// Returns the value's size without any padding at its end, which Rust may have left uninitialised in a row.
    pub(crate) fn data_bytes(&self) -> usize {
        if self.kind == Kind::Bytes { size_of::<u32>() + self.count } else { self.bytes }
    }

    /// Takes as many bytes as `data_bytes` gives.
    pub(crate) fn decode(&self, data: &[u8]) -> Value {
        let (words, long_words) = (data.as_chunks::<4>().0, data.as_chunks::<8>().0);
        match self.kind {
            Kind::Bool => Value::Bool(data[0] != 0),
            Kind::Int => Value::Int(i32::from_ne_bytes(words[0])),
            Kind::Int64 => Value::Int64(i64::from_ne_bytes(long_words[0])),
            Kind::Float => Value::Float(words.iter().copied().map(f32::from_ne_bytes).collect()),
            Kind::Double => Value::Double(long_words.iter().copied().map(f64::from_ne_bytes).collect()),
            Kind::Ref => Value::Ref(RecordId(u64::from_ne_bytes(long_words[0]))),
            Kind::Text => {
                Value::Text(utf8_prefix(data[..self.count].split(|&byte| byte == 0).next().unwrap_or_default()).into())
            }
            Kind::Bytes => Value::Bytes(data[4..][..self.count.min(u32::from_ne_bytes(words[0]) as usize)].into()),
            Kind::Enum => Value::Enum(i32::from_ne_bytes(words[0])),
            Kind::Flags => Value::Flags(u32::from_ne_bytes(words[0])),
        }
    }

    /// Returns as many bytes as `data_bytes` gives.
    pub(crate) fn encode(&self, value: &Value) -> Result<Vec<u8>> {
        let mut data: Vec<u8> = match (self.kind, value) {
            (Kind::Bool, &Value::Bool(it)) => vec![it.into()],
            (Kind::Int, Value::Int(it)) | (Kind::Enum, Value::Enum(it)) => it.to_ne_bytes().into(),
            (Kind::Int64, Value::Int64(it)) => it.to_ne_bytes().into(),
            (Kind::Flags, Value::Flags(it)) => it.to_ne_bytes().into(),
            (Kind::Ref, Value::Ref(it)) => it.0.to_ne_bytes().into(),
            (Kind::Float, Value::Float(parts)) if parts.len() == self.count => {
                parts.iter().flat_map(|part| part.to_ne_bytes()).collect()
            }
            (Kind::Double, Value::Double(parts)) if parts.len() == self.count => {
                parts.iter().flat_map(|part| part.to_ne_bytes()).collect()
            }
            (Kind::Text, Value::Text(text)) => c_text(self.fitting(text.as_bytes())?)?.into_bytes(),
            (Kind::Bytes, Value::Bytes(bytes)) => [&(bytes.len() as u32).to_ne_bytes(), self.fitting(bytes)?].concat(),
            _ => {
                return Err(Error::invalid(format!(
                    "{} is of type {}, which {value:?} is not",
                    self.path, self.type_name
                )));
            }
        };
        data.resize(self.data_bytes(), 0);
        Ok(data)
    }

    fn fitting<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        if bytes.len() > self.count {
            let sentence = format!("{} has room for {} bytes, and not {}", self.path, self.count, bytes.len());
            return Err(Error::new(ErrorKind::TooLarge, sentence));
        }
        Ok(bytes)
    }

    fn outside(&self, size: usize) -> Error {
        Error::invalid(format!("{} lies outside a struct of {size} bytes", self.path))
    }
}

impl Schema {
    /// Returns the index of a record type, which is also its index in [`structs`](Self::structs).
    pub fn record_type(&self, name: &str) -> Result<usize> {
        self.look_up(sys::netcode_schema_record_type, name).map(|index| index as usize)
    }

    pub fn message_type(&self, name: &str) -> Result<usize> {
        self.look_up(sys::netcode_schema_message_type, name).map(|index| index as usize)
    }

    /// Describes every struct, with the record types first.
    pub fn structs(&self) -> Result<Vec<StructInfo>> {
        let describe = |index| {
            let mut raw = zeroed();
            let exists = call!(self.netcode_schema_struct(index, &mut raw)) != sys::NETCODE_ERROR;
            exists.then(|| self.describe(index, &raw))
        };
        (0..).map_while(describe).collect()
    }

    /// Returns the name of an enum's value or a flag's bit or, given a record type's name, of an optional group.
    pub fn member_name(&self, type_name: &str, index: usize) -> Result<String> {
        let mut name = [0; sys::NETCODE_MAX_NAME as usize + 1];
        check(call!(self.netcode_schema_member_name(c_text(type_name)?.as_ptr(), int(index), name.as_mut_ptr())))?;
        Ok(array_text(&name))
    }

    fn describe(&self, index: c_int, raw: &sys::netcode_struct_info_t) -> Result<StructInfo> {
        let value = |value_index| {
            let mut raw = zeroed();
            check(call!(self.netcode_schema_value(index, value_index, &mut raw)))?;
            Ok(ValueInfo::from_raw(&raw))
        };
        let mut defaults = vec![0; raw.bytes as usize];
        if !defaults.is_empty() {
            check(call!(self.netcode_schema_defaults(index, defaults.as_mut_ptr().cast(), defaults.len())))?;
        }
        let kind = StructKind::from_raw(raw.kind);
        Ok(StructInfo {
            name: array_text(&raw.name),
            kind,
            type_index: (kind != StructKind::Input).then_some(raw.type_ as usize),
            capacity: raw.capacity as usize,
            optional_count: raw.optional_count as usize,
            values: (0..raw.value_count).map(value).collect::<Result<_>>()?,
            defaults,
        })
    }
}
