//! The language server under real editors' tools.

use std::fs;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

use super::Selection;
use super::report::Report;
use crate::context::{Context, root};
use crate::files::read_text;
use crate::process::Run;

/// Each has what `neovim.lua` expects, after text that is longer in bytes than in UTF-16.
const DOCUMENTS: [(&str, &str); 4] = [
    (
        "a.frag",
        "#version 450\nvoid main() {\n/* 颜色 😀 */ vec2 level = vec2(1); gl_FragDepth = level.z;\n}\n",
    ),
    (
        "a.js",
        "new ShaderMaterial({ name: '颜色 😀', vertexShader: `void main() { vec2 level = uv; gl_PointSize = level.z; }` });\n",
    ),
    (
        "M.dss",
        "export void M(inout material m) {\n/* 颜色 😀 */ float2 level = UE.TexCoord(0); m.Roughness = level.z;\n}\n",
    ),
    (
        "M.dsm",
        "Shader(Name=\"M\") {\nOutputs = { float R; Base.Roughness = R; }\n\
         Graph = { /* 颜色 😀 */ vec2 level = UE.TexCoord(Index=0); R = level.z; }\n}\n",
    ),
];

/// Headless Neovim, set up with the Lua of `docs/editors.md`.
pub fn neovim(context: &Context, selection: &Selection) -> Result<Report> {
    let nvim = context.tools.conda("nvim", &["nvim"], "nvim")?;
    let manual = read_text(&root().join("docs/editors.md"))?;
    let set_up = manual
        .split("```")
        .find_map(|block| block.strip_prefix("lua"))
        .context("the manual has no Lua")?;
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("init.lua"), set_up)?;
    let programs = context.binary.parent().context("the binary's folder")?;
    let edit = |name: &str, text: &str| {
        fs::write(scratch.path().join(name), text)?;
        let mut command = Command::new(&nvim);
        command.current_dir(&scratch).env("PATH", programs).env("XDG_STATE_HOME", scratch.path());
        command
            .args(["--headless", "-n", "-u", "init.lua", "-l"])
            .arg(root().join("xtask/editors/neovim.lua"));
        command.arg(name).text().map(drop)
    };
    let documents = DOCUMENTS.iter().filter(|(name, _)| selection.includes(name));
    Ok(Report::of(documents.map(|(name, text)| (name.to_string(), edit(name, text)))))
}

/// The commands of `docs/editors.md`, in a copy of the extension.
pub fn vscode(context: &Context, _: &Selection) -> Result<Report> {
    let copy = context.tools.folder("vscode")?;
    for entry in fs::read_dir(root().join("editors/vscode"))? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), copy.join(entry.file_name()))?;
        }
    }
    let npm = |arguments: &[&str]| Command::new("npm").current_dir(&copy).args(arguments).text();
    npm(&["install", "--no-audit", "--no-fund", "--ignore-scripts"])?;
    let packaged = npm(&["run", "package"]).and_then(|_| {
        let archive = read_text(&copy.join("swizzle.vsix"))?;
        for file in
            ["extension/extension.js", "extension/node_modules/vscode-languageclient/node.js"]
        {
            ensure!(archive.contains(file), "the package lacks {file}");
        }
        Ok(())
    });
    Ok(Report::of([("package".into(), packaged)]))
}
