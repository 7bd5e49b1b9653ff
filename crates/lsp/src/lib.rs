//! The language server. It answers from the same [`Compiler`](swizzle_compiler::Compiler) and
//! `swizzle.toml` as the command line, and keeps no compilation between requests.

mod diagnostics;
mod features;
mod glsl;
mod inbox;
mod indexed;
mod places;
mod references;
mod rename;
mod server;
mod staleness;
mod uris;
mod view;
mod workspace;

pub use server::{Ending, serve};

/// Why a request has no answer, in words for the user.
type Outcome<T> = Result<T, String>;

/// Whether the work in hand is no longer wanted.
type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);
