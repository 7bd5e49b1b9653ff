//! The `swizzle` command: arguments, files and printing. The work is `swizzle-compiler`'s.

mod arguments;
mod commands;
mod interrupts;
mod outputs;
mod report;
mod session;
mod stand_in;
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
    let words: Vec<_> = std::env::args_os().collect();
    if let Some((tool, arguments)) = stand_in::called(&words) {
        return ExitCode::from(stand_in::run(tool, arguments));
    }
    // A build that meant glslang's `-V` must not take the version for success.
    if words.len() > 2 && words[1] == "-V" {
        streams::tell(
            "error: `-V` only prints the version; did you mean `swizzle glslang -V …`?\n",
        );
        return ExitCode::from(Status::Unusable as u8);
    }
    let command =
        commands::Command::parse_from(arguments::without_glslc_spellings(words.into_iter()));
    let status = command.run().unwrap_or_else(|error| {
        streams::complain(&error);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
