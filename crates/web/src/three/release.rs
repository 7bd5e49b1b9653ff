//! What the installed release's `WebGLProgram` puts in front of shaders.
//!
//! Every release from r120 on lists its prefix in one array for each stage, with one entry on a line.

use std::fmt::Write;
use std::sync::Arc;

use swizzle_glsl::Stage;

use super::chunks::Chunk;
use crate::Host;
use crate::text::word_places;

fn program(host: &dyn Host) -> Option<Arc<str>> {
    Some(host.three_file("webgl/WebGLProgram.js")?.text)
}

/// The first string on a line.
fn quoted(line: &str) -> Option<&str> {
    line.split('\'').nth(1)
}

/// The declarations that every `ShaderMaterial` gets. The bodies of functions don't matter to a check.
pub fn declarations(host: &dyn Host, stage: Stage) -> Option<String> {
    let program = program(host)?;
    let start = if stage == Stage::Vertex { "prefixVertex = [" } else { "prefixFragment = [" };
    let mut lists =
        program.split(start).skip(1).filter_map(|rest| Some(rest.split_once("].filter")?.0));
    let mut text = String::new();
    for line in lists.find(|list| list.contains("generatePrecision"))?.lines().map(str::trim) {
        let first = quoted(line).unwrap_or_default();
        let _ = if line.contains("getTexel") {
            writeln!(text, "vec4 {first}(vec4 value) {{ return value; }}")
        } else if line.starts_with("getLuminanceFunction") {
            writeln!(text, "float luminance(const in vec3 rgb) {{ return rgb.g; }}")
        } else if line.starts_with("ShaderChunk") {
            writeln!(text, "{}", Chunk::named(host, first)?.as_str())
        } else if !line.starts_with('\'') || first.starts_with("#define SHADER_") || first == "\\n"
        {
            Ok(())
        } else if first.ends_with(' ') {
            // A define whose value the renderer decides.
            writeln!(text, "{first}2")
        } else {
            writeln!(text, "{first}")
        };
    }
    Some(text)
}

/// Early releases give a precision only to `float` and `int`.
pub fn sets_precision_of_samplers(host: &dyn Host) -> bool {
    program(host).is_none_or(|program| program.contains("sampler3D"))
}

/// The chunk that an include of the outdated `name` is given.
pub fn successor_of(host: &dyn Host, name: &str) -> Option<String> {
    let program = program(host)?;
    let map = program.split_once("shaderChunkMap = new Map(")?.1.split_once(';')?.0;
    let line = map.lines().find(|line| quoted(line) == Some(name))?;
    Some(line.split('\'').nth(3)?.to_owned())
}

/// Whether the release defines the macro `name` for some object, scene or renderer.
pub fn may_define(host: &dyn Host, name: &str) -> bool {
    program(host).is_some_and(|program| {
        word_places(&program, name).any(|at| {
            program[..at.start].ends_with("'#define ") || program[..at.start].ends_with('\'')
        })
    })
}
