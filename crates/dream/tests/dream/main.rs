//! DreamShader from source to graph.

mod damage;
mod diagnostics;
mod evaluate;
mod formats;
mod graphs;
mod limits;
mod random;
mod swizzles;

use std::collections::BTreeMap;

use swizzle_core::{MemoryIncluder, Origin, SourceMap};
use swizzle_dream::{FileKind, Options, Output};
use swizzle_graph::{Asset, Graph};

fn compile_with(text: &str, options: &Options, headers: &[(&str, &str)]) -> (Output, SourceMap) {
    let mut sources = SourceMap::default();
    let file = sources.add("test", text, Origin::Root);
    (swizzle_dream::compile(&mut sources, file, options, &MemoryIncluder(headers)), sources)
}

/// A source that starts with a 1.x block is compiled as a `.dsm`.
fn compile(text: &str) -> Output {
    let is_legacy = ["Shader", "Function", "GraphFunction", "Virtual", "Namespace"]
        .iter()
        .any(|w| text.starts_with(w));
    let kind = if is_legacy { FileKind::Legacy } else { FileKind::Source };
    compile_with(text, &Options { kind, ..Options::default() }, &[]).0
}

fn codes(output: &Output) -> String {
    output.diagnostics.iter().map(|found| found.code.id).collect::<Vec<_>>().join(" ")
}

/// The last asset of a source without errors.
#[track_caller]
fn asset(text: &str) -> Asset {
    let mut output = compile(text);
    let messages: Vec<_> = output.diagnostics.iter().map(|found| &found.message).collect();
    assert!(!output.assets.is_empty(), "{messages:?} in\n{text}");
    output.assets.pop().unwrap()
}

/// The number of nodes of each class, as in `2 Add, 1 Constant`.
fn census(graph: &Graph) -> String {
    let mut counts = BTreeMap::new();
    graph
        .nodes
        .as_slice()
        .iter()
        .for_each(|node| *counts.entry(node.kind.class_name()).or_insert(0) += 1);
    counts.iter().map(|(class, count)| format!("{count} {class}")).collect::<Vec<_>>().join(", ")
}

/// A 2.x material with the parameters `V`, `S` and `T`.
fn material(body: &str) -> String {
    format!(
        "uniform float4 V; uniform float S; uniform Texture2D T;\nexport void M(inout material m) {{\n{body}\n}}"
    )
}

/// A 1.x material with the same parameters, whose `Graph` assigns `Color`.
fn shader(graph: &str) -> String {
    format!(
        "Shader(Name=\"M\") {{ Properties {{ vec4 V; float S; Texture2D T; }}\n\
         Outputs {{ vec3 Color; Base.EmissiveColor = Color; }} Graph {{\n{graph}\n}} }}"
    )
}

/// The codes of a source's errors and warnings.
fn complaints(text: &str) -> String {
    let mut output = compile(text);
    output.diagnostics.retain(|found| found.severity > swizzle_core::Severity::Info);
    codes(&output)
}
