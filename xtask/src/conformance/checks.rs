//! Runs `swizzle check` and reads its errors.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::context::Context;

#[derive(Deserialize, PartialEq)]
pub struct Diagnostic {
    pub file: String,
    pub line: u32,
    pub severity: String,
    pub code: String,
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {} [{}]", self.line, self.message, self.code)
    }
}

/// The errors of `swizzle check ARGUMENTS` in `folder`. It fails if the command crashes.
pub fn errors(context: &Context, folder: &Path, arguments: &[&str]) -> Result<Vec<Diagnostic>> {
    let mut diagnostics = diagnostics(context, folder, arguments)?;
    diagnostics.retain(|diagnostic| diagnostic.severity == "error");
    Ok(diagnostics)
}

/// Like [`errors`], with the warnings and notes.
pub fn diagnostics(
    context: &Context,
    folder: &Path,
    arguments: &[&str],
) -> Result<Vec<Diagnostic>> {
    let output = context
        .swizzle()
        .current_dir(folder)
        .args(["check", "--format", "json"])
        .args(arguments)
        .output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "crashed ({}): {}",
        output.status,
        complaint.trim()
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}
