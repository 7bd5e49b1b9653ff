//! `compile_commands.json`: the calls of glslc and glslang that it holds, and adding to it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use swizzle_glsl::Tool;

use super::{
    GlslangCall, GlslcCall, Unit, Wish, WorkingFolder, tool_named, with_response_files, words,
};
use crate::FileSystem;

/// One call of a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub tool: Tool,
    /// Where it runs.
    pub folder: PathBuf,
    /// Without the program's name.
    pub arguments: Vec<String>,
}

#[derive(Deserialize)]
struct Item {
    directory: PathBuf,
    command: Option<String>,
    arguments: Option<Vec<String>>,
}

/// An item that Swizzle writes. The first three fields tell it from others.
#[derive(Serialize)]
struct OwnItem<'a> {
    directory: &'a Path,
    file: &'a Path,
    output: &'a Path,
    arguments: Vec<&'a str>,
}

/// The calls in the text of a database that lies in `folder`. Other commands are left out.
pub fn read_entries(text: &str, folder: &Path) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    // Most of a database is about C++, and needs no closer look.
    for item in items(text)?.into_iter().filter(|item| item.get().contains("glsl")) {
        let item: Item = serde_json::from_str(item.get()).map_err(|error| error.to_string())?;
        let words = item.arguments.or_else(|| words::split(&item.command?));
        add_calls(&words.unwrap_or_default(), folder.join(item.directory), &mut entries);
    }
    Ok(entries)
}

fn items(text: &str) -> Result<Vec<&RawValue>, String> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// Follows a line such as `cd out && cmake -E env glslc a.frag && cp a.spv ..`.
fn add_calls(line: &[String], mut folder: PathBuf, entries: &mut Vec<Entry>) {
    let is_redirection = |word: &str| word.trim_start_matches(['1', '2']).starts_with(['<', '>']);
    for command in line.split(|word| matches!(word.as_str(), "&&" | "||" | ";" | "|")) {
        let command = command.split(|word| is_redirection(word)).next().unwrap_or_default();
        let call = command.iter().enumerate().find_map(|(position, word)| {
            let arguments = command[position + 1..].to_vec();
            Some(Entry { tool: tool_named(word.as_ref())?, folder: folder.clone(), arguments })
        });
        match (command, call) {
            ([cd, .., path], _) if cd == "cd" => folder.push(path),
            ([shell, _, script], _) if is_shell(shell) => {
                add_calls(&words::split(script).unwrap_or_default(), folder.clone(), entries)
            }
            (_, call) => entries.extend(call),
        }
    }
}

fn is_shell(program: &str) -> bool {
    Path::new(program)
        .file_stem()
        .is_some_and(|name| name == "sh" || name == "bash" || name == "cmd")
}

impl Entry {
    /// Each source of the call with its output, or why Swizzle can't follow the call. The paths
    /// start at its folder.
    pub fn units(&self, system: &dyn FileSystem) -> Result<Vec<(Unit, PathBuf)>, String> {
        let folder = WorkingFolder { system, path: &self.folder };
        let arguments = self.arguments.iter().map(OsString::from).collect();
        let arguments = with_response_files(arguments, folder)?;
        Ok(match self.tool {
            Tool::Glslc => match GlslcCall::parse(&arguments, folder)? {
                Wish::Compile(call) => {
                    call.units.iter().map(|it| (it.clone(), call.destination(it))).collect()
                }
                _ => Vec::new(),
            },
            Tool::Glslang => match GlslangCall::parse(&arguments, folder)? {
                Wish::Compile(call) => {
                    let output = |it: &Unit| Some(call.destination(it.compilation.settings.stage?));
                    call.units.iter().filter_map(|it| Some((it.clone(), output(it)?))).collect()
                }
                _ => Vec::new(),
            },
        })
    }
}

/// The text of a database with an item for `entry` and each source and output in `files`, in the
/// place of earlier ones for those. `None` if it has them already.
pub fn with_entries(
    text: &str,
    entry: &Entry,
    files: &[(PathBuf, PathBuf)],
) -> Result<Option<String>, String> {
    let program = if entry.tool == Tool::Glslc { "glslc" } else { "glslang" };
    let item = |(file, output): &(PathBuf, PathBuf)| {
        let arguments = [program].into_iter().chain(entry.arguments.iter().map(String::as_str));
        let item =
            OwnItem { directory: &entry.folder, file, output, arguments: arguments.collect() };
        serde_json::to_string(&item).map_err(|error| error.to_string())
    };
    let added = files.iter().map(item).collect::<Result<Vec<_>, _>>()?;
    if added.iter().all(|item| text.contains(item)) {
        return Ok(None);
    }
    let mut all: Vec<_> = items(text)?.into_iter().map(RawValue::get).collect();
    for item in &added {
        // Inside a string the quotes would be escaped.
        let key = item.split_inclusive("\"arguments\":").next().unwrap_or(item);
        all.retain(|old| !old.starts_with(key));
        all.push(item);
    }
    Ok(Some(format!("[\n{}\n]\n", all.join(",\n"))))
}
