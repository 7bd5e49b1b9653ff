//! The stand-ins against glslc and glslang: each line of `xtask/stand-ins/commands.txt` runs with
//! both, in a copy of that folder, and has to leave the same behind.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;
use regex_lite::Regex;
use spirv::Op;

use super::judge::Judge;
use super::{Report, Selection, interface};
use crate::context::{Context, root};
use crate::files;
use crate::process::Run;

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let folder = root().join("xtask/stand-ins");
    let list = files::read_text(&folder.join("commands.txt"))?;
    let mut lines: Vec<_> =
        list.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    lines.retain(|line| selection.includes(line));
    let (judge, links) = (Judge::new(context)?, tempfile::tempdir()?);
    let assembler = context.tools.khronos("spirv-as")?;
    for name in ["glslc", "glslang", "glslangValidator"] {
        Command::new("ln").arg("-s").arg(&context.binary).arg(links.path().join(name)).text()?;
    }
    let real = assembler.parent().context("the tools lie in no folder")?;
    let observer = Observer { judge, assembler: &assembler, inputs: &folder };
    let compare = |line: &str| {
        let (theirs, ours) = (observer.observe(line, real)?, observer.observe(line, links.path())?);
        let keys: BTreeSet<_> = theirs.keys().chain(ours.keys()).collect();
        let differences: String = keys
            .into_iter()
            .filter(|&key| theirs.get(key) != ours.get(key))
            .map(|key| {
                format!(
                    "\n  {key}\n    ours:   {:?}\n    theirs: {:?}",
                    ours.get(key),
                    theirs.get(key)
                )
            })
            .collect();
        ensure!(differences.is_empty(), "{differences}");
        Ok(())
    };
    Ok(Report::of(
        lines.par_iter().map(|line| (line.to_string(), compare(line))).collect::<Vec<_>>(),
    ))
}

/// The module in `bytes`, which may hold its words as numbers for C.
pub fn binary_of(bytes: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&bytes) {
        Ok(text) if text.contains("0x07230203") => {
            let numbers =
                text.split("0x").filter_map(|it| u32::from_str_radix(it.get(..8)?, 16).ok());
            numbers.flat_map(u32::to_le_bytes).collect()
        }
        _ => bytes,
    }
}

struct Observer<'a> {
    judge: Judge<'a>,
    assembler: &'a Path,
    inputs: &'a Path,
}

impl Observer<'_> {
    /// What a build could rely on in the status, each stream and each new file.
    fn observe(&self, line: &str, programs: &Path) -> Result<BTreeMap<String, String>> {
        let scratch = tempfile::tempdir()?;
        Command::new("cp").arg("-r").arg(self.inputs.join(".")).arg(scratch.path()).text()?;
        let mut shell = Command::new("/bin/sh");
        shell.current_dir(&scratch).env("PATH", programs).stdin(Stdio::null());
        let output = shell.args(["-c", line]).output()?;
        let mut seen = BTreeMap::from([("status".into(), output.status.to_string())]);
        let is_preprocessed = line.contains(" -E") && output.status.success();
        let mut outputs = vec![("stdout".to_owned(), output.stdout)];
        for entry in fs::read_dir(&scratch)? {
            let name = entry?.file_name();
            if !self.inputs.join(&name).exists() {
                outputs.push((name.display().to_string(), fs::read(scratch.path().join(name))?));
            }
        }
        for (name, bytes) in outputs {
            seen.insert(name, self.describe(bytes, is_preprocessed)?);
        }
        seen.insert("stderr".into(), describe_messages(&String::from_utf8_lossy(&output.stderr))?);
        Ok(seen)
    }

    fn describe(&self, bytes: Vec<u8>, is_preprocessed: bool) -> Result<String> {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let module = self.judge.file("spv", "")?;
        Ok(if let Some(version) = Regex::new(r"^; SPIR-V\n; Version: (\S+)")?.captures(&text) {
            let mut assemble = Command::new(self.assembler);
            assemble.arg(format!("--target-env=spv{}", &version[1])).arg("-o").arg(&module);
            assemble.arg("-").text_from(&bytes)?;
            format!("assembly of {}", self.describe_module(&module)?)
        } else if text.contains("0x07230203") {
            fs::write(&module, binary_of(bytes))?;
            let frame = Regex::new(r"//.*|(0x\w+,?\s*)+")?.replace_all(&text, "…");
            format!("{frame} of {}", self.describe_module(&module)?)
        } else if bytes.starts_with(&spirv::MAGIC_NUMBER.to_le_bytes()) {
            fs::write(&module, bytes)?;
            self.describe_module(&module)?
        } else if Regex::new(r"^[^:\n]+\.(spv|h|o|spvasm): ")?.is_match(&text) {
            let words = |line: &str| line.replace("./", "").split(' ').map(String::from).collect();
            format!("{:?}", text.lines().map(words).collect::<Vec<BTreeSet<_>>>())
        } else if is_preprocessed {
            let spacing = r"(?m)^#\s*(line|extension GL_GOOGLE_include_directive).*$|\s";
            Regex::new(spacing)?.replace_all(&text, "").into_owned()
        } else {
            describe_messages(&text)?
        })
    }

    fn describe_module(&self, path: &Path) -> Result<String> {
        let (bytes, instructions) = (fs::read(path)?, interface::instructions(path)?);
        let has = |wanted: Op| instructions.iter().any(|(op, _)| *op == wanted);
        // glslang gives a set to OpenGL's uniforms too, where it means nothing.
        let interface = format!("{:?}", interface::describe(path)?).replace("DescriptorSet[0]", "");
        let mut text = format!("SPIR-V 1.{} {interface}", bytes[5]);
        for (op, operands) in &instructions {
            match (op, &operands[..]) {
                (Op::EntryPoint, [model, _, name @ ..]) => {
                    let name =
                        name.iter().flat_map(|it| it.to_le_bytes()).take_while(|&it| it != 0);
                    text += &format!(" entry {model} {}", String::from_utf8(name.collect())?);
                }
                (Op::ExtInst, [_, _, _, number, ..]) if !has(Op::String) => {
                    text += &format!(" call {number}")
                }
                _ => {}
            }
        }
        let is_valid =
            ["vulkan1.3", "opengl"].iter().any(|it| self.judge.validate(path, it).is_ok());
        let facts = [
            ("valid", is_valid),
            ("names", has(Op::Name)),
            ("negation", has(Op::FNegate)),
            ("text", has(Op::String)),
        ];
        Ok(format!("{text} {facts:?}"))
    }
}

/// Whether there is any text, the names of files that stand alone on a line, the place and
/// severity of the first message, and the extensions that are called unsupported.
fn describe_messages(text: &str) -> Result<String> {
    let names = Regex::new(r"(?m)^\S+\.\w+$|^stdin$|extension not supported: \w+")?;
    let first = Regex::new(r"(?m)^(ERROR|WARNING): \S+:\d+:|^\S+:\d+: (error|warning)")?;
    // Where a tool gives no place, ours may.
    let has_place = text.contains("bad.") || text.contains("extension not supported");
    let first = first.find(text).filter(|_| has_place).map(|it| it.as_str());
    let names: Vec<_> = names.find_iter(text).map(|it| it.as_str()).collect();
    Ok(format!("{:?}", (!text.trim().is_empty(), names, first)))
}
