//! What every conformance part and benchmark is given: the binary under test, the tools and the inputs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};

use crate::process::Run;
use crate::tools::Tools;

/// Folders that no package registry carries. A part whose folder is missing says that it did not run.
#[derive(clap::Args)]
pub struct Inputs {
    /// Use this binary, and build none
    #[arg(long, value_name = "FILE")]
    pub swizzle: Option<PathBuf>,
    /// The folder `shaders/glsl` of the repository SaschaWillems/Vulkan
    #[arg(long, value_name = "DIR", env = "SWIZZLE_VULKAN_SAMPLES")]
    pub vulkan_samples: Option<PathBuf>,
    /// The folder `Test` of the repository KhronosGroup/glslang
    #[arg(long, value_name = "DIR", env = "SWIZZLE_GLSLANG_TESTS")]
    pub glslang_tests: Option<PathBuf>,
    /// The folder `sdk/tests` of the repository KhronosGroup/WebGL
    #[arg(long, value_name = "DIR", env = "SWIZZLE_WEBGL_SUITE")]
    pub webgl_suite: Option<PathBuf>,
    /// A folder whose sub-folders are real web projects, each with the `three` that it asks for
    #[arg(long, value_name = "DIR", env = "SWIZZLE_WEB_PROJECTS")]
    pub web_projects: Option<PathBuf>,
    /// A folder with a `compile_commands.json` of each of some real builds, as `NAME.json`
    #[arg(long, value_name = "DIR", env = "SWIZZLE_REAL_BUILDS")]
    pub real_builds: Option<PathBuf>,
    /// The folder `DShader` of the repository TypeDreamMoon/MoonToon
    #[arg(long, value_name = "DIR", env = "SWIZZLE_MOONTOON")]
    pub moontoon: Option<PathBuf>,
    /// The folder of reference material that holds `cases` and `corpus`
    #[arg(long, value_name = "DIR", env = "SWIZZLE_SHARED", default_value = "../shared")]
    pub shared: PathBuf,
    /// A folder of further Vulkan shaders
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

pub struct Context {
    /// The binary under test.
    pub binary: PathBuf,
    pub tools: Tools,
    pub inputs: Inputs,
}

impl Context {
    pub fn new(inputs: Inputs, profile: Profile) -> Result<Self> {
        let binary = match &inputs.swizzle {
            Some(path) => path.canonicalize().with_context(|| path.display().to_string())?,
            None => build(profile)?,
        };
        Ok(Self { binary, tools: Tools::new(), inputs })
    }

    /// A command that runs the binary under test.
    pub fn swizzle(&self) -> Command {
        Command::new(&self.binary)
    }
}

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}

pub fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

fn build(profile: Profile) -> Result<PathBuf> {
    let (name, folder) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    Command::new(env!("CARGO"))
        .current_dir(root())
        .args(["build", "--bin", "swizzle", "--profile", name])
        .shown()?;
    Ok(target_folder().join(folder).join("swizzle"))
}
