//! Conversions between Rust's values and C's.

use std::ffi::{CString, c_char, c_int, c_void};
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::ptr;

use crate::{Error, Result, sys};

/// Declares an enum of C constants. The first variant is also used for any constant that a later library adds.
macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $constant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum $name {
            $(
                $(#[$variant_doc])*
                #[doc = concat!("\n\n`", stringify!($constant), "`")]
                $variant = $crate::sys::$constant,
            )*
        }

        impl $name {
            #[allow(dead_code, reason = "some codes only go to the library")]
            pub(crate) fn from_raw(code: i32) -> Self {
                const ALL: &[$name] = &[$($name::$variant),*];
                ALL.iter().copied().find(|known| *known as i32 == code).unwrap_or(ALL[0])
            }
        }
    };
}

/// Calls a C function with an object's handle as its first argument.
///
/// This is the crate's one safety argument for such calls. The object keeps the handle live and on one thread. Each
/// pointer that is passed must be to as much as the header asks for, and the library keeps none after the call. A
/// function that can change a row or an event's payload is called only from a method that takes `&mut self`.
macro_rules! call {
    ($object:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: see above.
        unsafe { $crate::sys::$function($object.as_raw(), $($argument),*) }
    };
}

/// Saturates, so that the library refuses an index or a size that would otherwise wrap round to a valid one.
pub fn int(value: usize) -> c_int {
    value.try_into().unwrap_or(c_int::MAX)
}

/// Gives `None` for C's -1.
pub fn index(value: c_int) -> Option<usize> {
    value.try_into().ok()
}

/// Returns where a value's bytes are. Rust may put an empty one at address 1, and Go aborts the process if it finds
/// such a pointer on a stack that it is growing.
pub fn bytes_of<T: ?Sized>(value: &T) -> *const c_void {
    static NOTHING: u64 = 0;
    if size_of_val(value) == 0 { (&raw const NOTHING).cast() } else { ptr::from_ref(value).cast() }
}

pub fn c_text(text: impl Into<Vec<u8>>) -> Result<CString> {
    CString::new(text).map_err(|_| Error::invalid("a text has a zero byte in it"))
}

pub fn c_path(path: &Path) -> Result<CString> {
    if cfg!(unix) || path.to_str().is_some() {
        return c_text(path.as_os_str().as_encoded_bytes());
    }
    Err(Error::invalid("a path is not Unicode"))
}

pub fn c_address(address: SocketAddr) -> CString {
    CString::new(address.to_string()).unwrap_or_default()
}

pub fn or_null(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

/// Returns as much as is UTF-8.
pub fn utf8_prefix(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// Copies the text in one of C's arrays, which ends at its first zero.
pub fn array_text(array: &[c_char]) -> String {
    let bytes = Vec::from_iter(array.iter().map(|letter| letter.to_ne_bytes()[0]).take_while(|&byte| byte != 0));
    utf8_prefix(&bytes).into()
}

/// C's union is declared as its IPv6 groups, so an IPv4 address is the bytes of the first two.
pub fn address_from_raw(raw: &sys::netcode_address_t) -> Option<SocketAddr> {
    let ([a, b], [c, d]) = (raw.data[0].to_ne_bytes(), raw.data[1].to_ne_bytes());
    match i32::from(raw.type_) {
        sys::NETCODE_ADDRESS_IPV4 => Some(([a, b, c, d], raw.port).into()),
        sys::NETCODE_ADDRESS_IPV6 => Some((raw.data, raw.port).into()),
        _ => None,
    }
}

pub fn address_to_raw(address: SocketAddr) -> sys::netcode_address_t {
    let (type_, data) = match address.ip() {
        IpAddr::V4(ip) => {
            let [a, b, c, d] = ip.octets();
            (sys::NETCODE_ADDRESS_IPV4, [u16::from_ne_bytes([a, b]), u16::from_ne_bytes([c, d]), 0, 0, 0, 0, 0, 0])
        }
        IpAddr::V6(ip) => (sys::NETCODE_ADDRESS_IPV6, ip.segments()),
    };
    sys::netcode_address_t { data, port: address.port(), type_: type_ as u8 }
}

/// A struct of the headers.
///
/// # Safety
///
/// All zeros must be a value of the type.
pub unsafe trait Zeroable {}

macro_rules! zeroable {
    ($($name:ident)*) => {$(
        // SAFETY: it has only numbers, raw pointers and optional functions.
        unsafe impl Zeroable for sys::$name {}
    )*};
}

zeroable!(netcode_client_config_t netcode_server_config_t netcode_session_config_t);
zeroable!(netcode_event_t netcode_hit_t netcode_memory_t netcode_playback_status_t netcode_tick_t);
zeroable!(netcode_ice_event_t netcode_outgoing_t netcode_send_options_t netcode_struct_info_t netcode_value_info_t);

pub fn zeroed<T: Zeroable>() -> T {
    // SAFETY: the trait promises it.
    unsafe { std::mem::zeroed() }
}
