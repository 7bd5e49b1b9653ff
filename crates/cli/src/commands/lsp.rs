//! `swizzle lsp`: the language server.

use std::io::{BufReader, BufWriter, stdin, stdout};

use swizzle_compiler::Error;
use swizzle_lsp::Ending;

use crate::Status;
use crate::arguments::Shared;

#[derive(clap::Args)]
pub struct Arguments {
    /// Some clients pass this. It is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let (input, output) = (BufReader::new(stdin()), BufWriter::new(stdout().lock()));
    // A client that is gone can't be told why the server stopped.
    Ok(match swizzle_lsp::serve(input, output, arguments.shared.settings()) {
        Ok(Ending::ShutDown) => Status::Fine,
        Ok(Ending::Abrupt) | Err(_) => Status::Errors,
    })
}
