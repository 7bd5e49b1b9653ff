//! Builds C and C++ programs against shaderc, and runs them on it or on our library in its place.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};
use tempfile::TempDir;

use crate::context::{Context, Profile, root};
use crate::process::Run;

#[derive(Clone, Copy)]
pub enum Library {
    Shaderc,
    Ours,
}

pub struct Libraries {
    /// Of conda-forge's package, with `include` and `lib`.
    pub shaderc_prefix: PathBuf,
    /// Our shared library. The static one is beside it.
    pub ours: PathBuf,
    /// Holds the programs, and our library under the names that they ask the loader for.
    scratch: TempDir,
}

/// A program of `xtask/data/shaderc`.
pub fn source(name: &str) -> PathBuf {
    root().join("xtask/data/shaderc").join(name)
}

impl Libraries {
    /// Our library is the one beside the binary under test.
    pub fn new(context: &Context, profile: Profile) -> Result<Libraries> {
        context.tools.debian(&["g++"])?;
        if context.inputs.swizzle.is_none() {
            let mut build = Command::new(env!("CARGO"));
            build.current_dir(root()).args(["build", "--package", "swizzle-shaderc"]);
            build.args(matches!(profile, Profile::Release).then_some("--release")).shown()?;
        }
        let ours = context.binary.with_file_name("libshaderc_shared.so");
        let scratch = tempfile::tempdir()?;
        for name in ["libshaderc.so.1", "libshaderc_shared.so"] {
            std::fs::copy(&ours, scratch.path().join(name))
                .with_context(|| ours.display().to_string())?;
        }
        let glslc = context.tools.khronos("glslc")?;
        let prefix = glslc.ancestors().nth(2).context("glslc is in a folder `bin`")?;
        Ok(Libraries { shaderc_prefix: prefix.into(), ours, scratch })
    }

    pub fn shaderc_headers(&self) -> PathBuf {
        self.shaderc_prefix.join("include")
    }

    /// Builds `source` as users do today: with Google's headers, linked to shaderc.
    pub fn build_for_shaderc(&self, source: &Path) -> Result<PathBuf> {
        let library = self.shaderc_prefix.join("lib/libshaderc.so");
        // shaderc needs a later C++ library than the system's, which it brings along.
        let link = [library.as_os_str(), "-Wl,--allow-shlib-undefined".as_ref()];
        self.build(source, &self.shaderc_headers(), &link)
    }

    pub fn build(&self, source: &Path, headers: &Path, link: &[&OsStr]) -> Result<PathBuf> {
        let program = tempfile::NamedTempFile::new_in(&self.scratch)?.into_temp_path().keep()?;
        let is_c = source.extension().is_some_and(|extension| extension == "c");
        let mut compile = Command::new(if is_c { "gcc" } else { "g++" });
        compile.args(["-Wall", "-Wextra", "-Werror", "-pthread", "-I"]).arg(headers).arg(source);
        compile.arg("-L").arg(self.scratch.path()).args(link).arg("-o").arg(&program).text()?;
        Ok(program)
    }

    /// A command for which the loader finds `library`.
    pub fn command(&self, program: impl AsRef<OsStr>, library: Library) -> Command {
        let mut command = Command::new(program);
        match library {
            Library::Shaderc => command.env("LD_LIBRARY_PATH", self.shaderc_prefix.join("lib")),
            Library::Ours => command.env("LD_LIBRARY_PATH", self.scratch.path()),
        };
        command
    }
}
