//! The language server. It answers from the same [`Compiler`](swizzle_compiler::Compiler) and
//! `swizzle.toml` as the command line, and keeps nothing of a file but its text.

mod diagnostics;
mod features;
mod glsl;
mod knowledge;
mod places;
mod references;
mod rename;
mod server;
mod view;
mod workspace;

pub use server::{Ending, serve};

/// Why a request has no answer, in words for the user.
type Outcome<T> = Result<T, String>;
