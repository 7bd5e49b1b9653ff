//! `swizzle completions` and `swizzle man`.

use clap::CommandFactory;
use swizzle_compiler::Error;

use super::Command;
use crate::{Status, streams};

pub fn completions(shell: clap_complete::Shell) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "swizzle", &mut script);
    streams::print(script).map(|()| Status::Fine)
}

pub fn manual() -> Result<Status, Error> {
    let mut page = Vec::new();
    clap_mangen::Man::new(Command::command())
        .render(&mut page)
        .expect("writing to memory can't fail");
    streams::print(page).map(|()| Status::Fine)
}
