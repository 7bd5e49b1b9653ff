//! Includes, through the caller's callbacks.

use std::ffi::{CString, c_char, c_void};

use swizzle_compiler::direct::{IncludeError, IncludeRequest, SourceFile, source_text};

use crate::bytes;
use crate::result::c_string;

#[repr(C)]
pub struct IncludeResult {
    pub source_name: *const c_char,
    pub source_name_length: usize,
    pub content: *const c_char,
    pub content_length: usize,
    pub user_data: *mut c_void,
}

pub type Resolver = unsafe extern "C" fn(
    user_data: *mut c_void,
    requested: *const c_char,
    include_type: IncludeType,
    requester: *const c_char,
    depth: usize,
) -> *mut IncludeResult;

pub type Releaser = unsafe extern "C" fn(user_data: *mut c_void, result: *mut IncludeResult);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum IncludeType {
    Relative = 0,
    Standard = 1,
}

#[derive(Clone, Copy)]
pub struct Callbacks {
    pub resolver: Resolver,
    pub releaser: Releaser,
    pub user_data: *mut c_void,
}

pub struct Question {
    requested: CString,
    include_type: IncludeType,
    requester: CString,
    depth: usize,
}

pub type Answer = Result<SourceFile, IncludeError>;

impl From<IncludeRequest<'_>> for Question {
    fn from(request: IncludeRequest) -> Question {
        let requester = request.from.map(|file| file.spelled.to_string_lossy());
        Question {
            requested: c_string(request.path),
            include_type: if request.angled {
                IncludeType::Standard
            } else {
                IncludeType::Relative
            },
            requester: c_string(&requester.unwrap_or_default()),
            depth: request.outer.len() + 1,
        }
    }
}

impl Question {
    pub fn ask(&self, callbacks: Option<Callbacks>) -> Answer {
        let Some(callbacks) = callbacks else {
            return Err(IncludeError::Unreadable("the options have no include callbacks".into()));
        };
        match self.ask_as(self.include_type, callbacks) {
            Err(_) if self.include_type == IncludeType::Relative => {
                self.ask_as(IncludeType::Standard, callbacks)
            }
            answer => answer,
        }
    }

    fn ask_as(&self, include_type: IncludeType, callbacks: Callbacks) -> Answer {
        let Callbacks { resolver, releaser, user_data } = callbacks;
        let (requested, requester) = (self.requested.as_ptr(), self.requester.as_ptr());
        // SAFETY: the callbacks are as the header describes them. The result and its texts are
        // valid until they are released, and are copied before that.
        unsafe {
            let pointer = resolver(user_data, requested, include_type, requester, self.depth);
            let result = pointer.as_ref().ok_or(IncludeError::NotFound)?;
            let content = bytes(result.content, result.content_length);
            let answer = match bytes(result.source_name, result.source_name_length) {
                [] if content.is_empty() => Err(IncludeError::NotFound),
                [] => Err(IncludeError::Unreadable(String::from_utf8_lossy(content).into())),
                name => Ok(source_text(&*String::from_utf8_lossy(name), content)),
            };
            releaser(user_data, pointer);
            answer
        }
    }
}
