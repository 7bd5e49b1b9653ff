//! `shaderc_compilation_result_t`.

use std::ffi::{CString, c_char};

use swizzle_compiler::Severity;
use swizzle_compiler::direct::{Message, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Status {
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResultObject = 4,
}

pub struct CompilationResult {
    status: Status,
    /// Words for their alignment, with a zero byte after `length` for those who read text.
    output: Option<Vec<u32>>,
    length: usize,
    message: CString,
    errors: usize,
    warnings: usize,
}

impl CompilationResult {
    pub fn new(outcome: &Outcome) -> CompilationResult {
        let words = |bytes: &Vec<u8>| {
            let (whole, rest) = bytes.as_chunks();
            let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
            whole.iter().copied().chain([last]).map(u32::from_ne_bytes).collect()
        };
        CompilationResult {
            status: if outcome.bytes.is_some() {
                Status::Success
            } else {
                Status::CompilationError
            },
            output: outcome.bytes.as_ref().map(words),
            length: outcome.bytes.as_ref().map_or(0, Vec::len),
            message: c_string(&outcome.messages.iter().map(Message::as_glslc).collect::<String>()),
            errors: outcome.count(Severity::Error),
            warnings: outcome.count(Severity::Warning),
        }
    }

    /// A failure that has no line in the source `name`.
    pub fn failure(status: Status, name: &str, reason: &str) -> CompilationResult {
        CompilationResult {
            status,
            output: None,
            length: 0,
            message: c_string(&format!("{name}: error: {reason}\n")),
            // shaderc does not count a missing stage.
            errors: usize::from(status != Status::InvalidStage),
            warnings: 0,
        }
    }
}

/// A zero from the source would cut the text short, so it is spelled out.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

type Handle<'a> = Option<&'a CompilationResult>;

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_release(_: Option<Box<CompilationResult>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_compilation_status(result: Handle) -> Status {
    result.map_or(Status::NullResultObject, |result| result.status)
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_bytes(result: Handle) -> *const c_char {
    let output = result.and_then(|result| result.output.as_ref());
    output.map_or(std::ptr::null(), |words| words.as_ptr().cast())
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_length(result: Handle) -> usize {
    result.map_or(0, |result| result.length)
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_error_message(result: Handle) -> *const c_char {
    result.map_or(c"", |result| &result.message).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_num_errors(result: Handle) -> usize {
    result.map_or(0, |result| result.errors)
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_get_num_warnings(result: Handle) -> usize {
    result.map_or(0, |result| result.warnings)
}
