//! The C interface of `shaderc.h`, over [`swizzle_compiler::direct`].
//!
//! A handle is a `Box` or a reference in an `Option`, which has the ABI of a pointer that may be
//! null. Enumerations arrive as integers, since C may pass any value.
//!
//! # Safety
//!
//! Each function trusts what `include/shaderc/shaderc.h` asks of its caller: a handle is live, a
//! string ends in a zero or has the length given, and nothing changes an object while it is in use.

mod compile;
mod enumerations;
mod include;
mod options;
mod result;
mod stack;
#[cfg(test)]
mod tests;

use std::ffi::{CStr, c_char};

/// A null pointer is an empty text.
///
/// # Safety
///
/// Any other points to `length` bytes that outlive the result.
unsafe fn bytes<'a>(start: *const c_char, length: usize) -> &'a [u8] {
    if start.is_null() {
        return &[];
    }
    // SAFETY: as the caller promises.
    unsafe { std::slice::from_raw_parts(start.cast(), length) }
}

/// # Safety
///
/// The pointer is null, or points to a string that ends in a zero.
unsafe fn string(start: *const c_char) -> Option<String> {
    // SAFETY: as the caller promises.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned())
}
