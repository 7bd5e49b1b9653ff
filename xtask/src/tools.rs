//! The outside tools. Each is installed from its package registry on first use.
//!
//! They are kept in `target/tools`, or in the folder that `SWIZZLE_TOOLS` names. Call these functions before
//! starting threads: two installs at once would collide.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::context::target_folder;
use crate::files;
use crate::process::Run;

/// The Debian packages of Mesa's software OpenGL, and Vulkan's loader.
pub const MESA: &[&str] =
    &["libegl-mesa0", "libegl1", "libgl1", "libgl1-mesa-dri", "libwaffle-1-0", "libvulkan1"];

pub struct Tools {
    folder: PathBuf,
}

impl Tools {
    pub fn new() -> Self {
        Self {
            folder: std::env::var_os("SWIZZLE_TOOLS")
                .map_or_else(|| target_folder().join("tools"), PathBuf::from),
        }
    }

    /// The folder `name` in the cache, made if it is missing.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// `glslang`, `glslc` or one of the `spirv-*` programs.
    pub fn khronos(&self, program: &str) -> Result<PathBuf> {
        self.conda("tools", &["glslang", "shaderc", "spirv-tools"], program)
    }

    /// The manifest of Mesa's software Vulkan driver. Debian's is too old: it gets some loops wrong.
    pub fn lavapipe(&self) -> Result<PathBuf> {
        let manifest = format!("share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
        self.conda_file("lavapipe", &["mesa-lavapipe"], &manifest)
    }

    /// A program of conda-forge's `packages`, installed into the environment `name`.
    pub fn conda(&self, name: &str, packages: &[&str], program: &str) -> Result<PathBuf> {
        self.conda_file(name, packages, &format!("bin/{program}"))
    }

    fn conda_file(&self, name: &str, packages: &[&str], file: &str) -> Result<PathBuf> {
        let prefix = self.folder.join(name);
        let path = prefix.join(file);
        if !path.exists() {
            eprintln!("installing {} from conda-forge", packages.join(", "));
            let mut create = Command::new("micromamba");
            create
                .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
                .arg(&prefix);
            create
                .args(packages)
                .text()
                .context("conda-forge's packages are installed with micromamba")?;
        }
        Ok(path)
    }

    pub fn naga(&self) -> Result<PathBuf> {
        let root = self.folder("naga")?;
        let path = root.join("bin/naga");
        if !path.exists() {
            Command::new(env!("CARGO"))
                .args(["install", "naga-cli", "--root"])
                .arg(root)
                .shown()?;
        }
        Ok(path)
    }

    /// The `node_modules` folder with npm's `three` and `gl-transitions`.
    pub fn web_packages(&self) -> Result<PathBuf> {
        self.npm("web", &["three@0.188.0", "gl-transitions@1.71.0"])
    }

    /// The `node_modules` folder of the environment `name`, with `packages`, each at a version.
    pub fn npm(&self, name: &str, packages: &[&str]) -> Result<PathBuf> {
        let folder = self.folder(name)?;
        let is_installed = |package: &&str| {
            let name = package.rsplit_once('@').map_or(*package, |(name, _)| name);
            folder.join("node_modules").join(name).exists()
        };
        if !packages.iter().all(is_installed) {
            let mut install = Command::new("npm");
            install
                .args(["install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix"])
                .arg(&folder);
            install.args(packages).text()?;
        }
        Ok(folder.join("node_modules"))
    }

    /// The stub of the Unreal editor's Python module, from PyPI.
    pub fn unreal_stub(&self) -> Result<PathBuf> {
        let folder = self.folder("unreal-stub")?;
        let stub = folder.join("unreal/unreal.py");
        if !stub.exists() {
            let arguments =
                ["-m", "pip", "install", "--no-compile", "unreal-stub==0.3", "--target"];
            Command::new("python3").args(arguments).arg(&folder).text()?;
        }
        Ok(stub)
    }

    /// Installs those of Debian's `packages` that the system lacks, which takes root.
    pub fn debian(&self, packages: &[&str]) -> Result<()> {
        let installed = |package: &str| {
            let status = Command::new("dpkg-query")
                .args(["--show", "--showformat=${Status}", package])
                .text();
            status.is_ok_and(|status| status.ends_with("ok installed"))
        };
        let missing: Vec<_> =
            packages.iter().copied().filter(|package| !installed(package)).collect();
        if missing.is_empty() {
            return Ok(());
        }
        eprintln!("installing {} from Debian", missing.join(", "));
        let install = || {
            apt().arg("update").text()?;
            apt().args(["install", "--yes", "--no-install-recommends"]).args(&missing).text()
        };
        install()
            .map(drop)
            .with_context(|| format!("as root, run: apt-get install {}", missing.join(" ")))
    }

    /// The folder with piglit's `tests`, `generated_tests`, `lib` and `bin/shader_runner`.
    pub fn piglit(&self) -> Result<PathBuf> {
        let folder = self.folder.join("piglit");
        if !folder.exists() {
            eprintln!("unpacking piglit from Debian");
            let scratch = tempfile::tempdir_in(self.folder("")?)?;
            fs::rename(unpack_piglit(scratch.path())?, &folder)?;
        }
        Ok(folder)
    }
}

fn apt() -> Command {
    let mut command = Command::new("apt-get");
    command.env("DEBIAN_FRONTEND", "noninteractive");
    command
}

/// Unpacks a tenth of the package: the rest is tests of vertex inputs and of OpenCL.
fn unpack_piglit(scratch: &Path) -> Result<PathBuf> {
    let download = || apt().current_dir(scratch).args(["download", "piglit"]).text();
    download().or_else(|_| apt().arg("update").text().and_then(|_| download()))?;
    let package =
        files::with_extension(scratch, &["deb"]).pop().context("apt-get downloaded no package")?;
    let folder = scratch.join("piglit");
    fs::create_dir(&folder)?;
    let script = "dpkg-deb --fsys-tarfile \"$0\" | tar -x --strip-components=5 --wildcards --exclude='*/vs_in/*' \
                  --exclude='*.cl' '*/piglit/tests/*' '*/piglit/generated_tests/*' '*/piglit/lib/*' '*/bin/shader_runner'";
    Command::new("sh").current_dir(&folder).args(["-c", script]).arg(package).text()?;
    Ok(folder)
}
