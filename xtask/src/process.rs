//! Running other programs.

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

pub trait Run {
    /// Runs the command and returns its standard output. A failure carries all that it printed.
    fn text(&mut self) -> Result<String>;
    /// Like `text`, with `input` as the standard input.
    fn text_from(&mut self, input: &[u8]) -> Result<String>;
    /// Runs the command with its output on the terminal.
    fn shown(&mut self) -> Result<()>;
}

impl Run for Command {
    fn text(&mut self) -> Result<String> {
        let output =
            self.output().with_context(|| format!("cannot start {:?}", self.get_program()))?;
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        if !output.status.success() {
            let program =
                std::path::Path::new(self.get_program()).file_name().unwrap_or_default().display();
            bail!(
                "{program} ({}): {}{}",
                output.status,
                String::from_utf8_lossy(&output.stderr),
                stdout.trim_end()
            );
        }
        Ok(stdout)
    }

    fn text_from(&mut self, input: &[u8]) -> Result<String> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        self.stdin(file).text()
    }

    fn shown(&mut self) -> Result<()> {
        let status =
            self.status().with_context(|| format!("cannot start {:?}", self.get_program()))?;
        ensure!(status.success(), "{self:?} failed: {status}");
        Ok(())
    }
}
