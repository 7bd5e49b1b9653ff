//! The `swizzle` command: arguments, files and printing. The work is `swizzle-compiler`'s.

mod arguments;
mod commands;
mod interrupts;
mod report;
mod session;
mod streams;
mod thread_pool;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// How a run ended. The worst of its parts is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// The input has errors.
    Errors = 1,
    /// The call or a file could not be used.
    Unusable = 2,
}

fn main() -> ExitCode {
    let command =
        commands::Command::parse_from(arguments::without_glslc_spellings(std::env::args_os()));
    let status = command.run().unwrap_or_else(|error| {
        streams::complain(&error);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
