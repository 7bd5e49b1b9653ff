//! Standard output and standard error. A reader that has gone away is no failure.

use std::io::{self, Write};

use swizzle_compiler::{Colors, Error};

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn tell(text: &str) {
    if !text.is_empty() {
        let _ = anstream::AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
    }
}

pub fn complain(error: &Error) {
    tell(&format!("error: {error}\n"));
}

/// Whether standard error takes colour, by the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
pub fn error_colors() -> Colors {
    colors(anstream::AutoStream::choice(&io::stderr()))
}

/// The same for standard output.
pub fn output_colors() -> Colors {
    colors(anstream::AutoStream::choice(&io::stdout()))
}

fn colors(choice: anstream::ColorChoice) -> Colors {
    if choice == anstream::ColorChoice::Never { Colors::Off } else { Colors::On }
}
