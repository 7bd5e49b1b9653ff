//! What the optimizer leaves of small shaders, read from its text dump. The verifier runs after every pass.

mod control_flow;
mod lanes;
mod meaning;
mod memory;
mod values;

use swizzle_spirv::Goal;

use super::*;

const HEAD: &str = "#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 0) in vec4 v;
layout(location = 1) in vec4 w;
layout(location = 2) flat in int n;
layout(location = 0) out vec4 o;
layout(location = 1) out float f;
layout(location = 2) out int i;
";

const OPTIMIZED: Options = Options {
    optimize: Some(Goal::Speed),
    verifies: true,
    debug: DebugInformation::None,
    build_options: &[],
    entry_name: None,
    invert_y: false,
    nan_clamp: false,
    discard_demotes: false,
    numbering: None,
};

fn source(declarations: &str, body: &str) -> String {
    format!("{HEAD}{declarations}\nvoid main() {{ {body} }}")
}

/// The dump, with the ids numbered from 1 in the order in which they appear.
fn dump_with(text: &str, stage: Stage, options: Options) -> String {
    let (module, sources) = check(text, stage, Target::Vulkan { minor: 2 });
    let dump = swizzle_spirv::optimized(&module, &sources, options).unwrap().dump();
    let mut ids = Vec::new();
    let mut pieces = dump.split('%');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (id, rest) = piece.split_at(piece.find(|it: char| !it.is_ascii_digit()).unwrap());
        if !ids.contains(&id) {
            ids.push(id);
        }
        text += &format!("%{}{rest}", 1 + ids.iter().position(|&it| it == id).unwrap());
    }
    text
}

fn dump(declarations: &str, body: &str) -> String {
    dump_with(&source(declarations, body), Stage::Fragment, OPTIMIZED)
}

/// The instructions of a dump, without the labels.
fn instructions(dump: &str) -> impl Iterator<Item = &str> {
    dump.lines().filter_map(|line| line.strip_prefix("  "))
}

/// Expects these instructions, and then `Return`.
#[track_caller]
fn assert_code(declarations: &str, body: &str, expected: &[&str]) {
    let dump = dump(declarations, body);
    assert_eq!(instructions(&dump).collect::<Vec<_>>(), [expected, &["Return"]].concat(), "{body}");
}

fn count_in(dump: &str, name: &str) -> usize {
    let names = instructions(dump).map(|line| line.rsplit(" = ").next().unwrap());
    names.filter(|line| line.split(' ').next() == Some(name)).count()
}

/// Each case is a body, the name of an instruction, and how many of those must be left.
#[track_caller]
fn assert_counts(declarations: &str, cases: &[(&str, &str, usize)]) {
    for &(body, name, expected) in cases {
        let dump = dump(declarations, body);
        assert_eq!(count_in(&dump, name), expected, "{name} in {body}\n{dump}");
    }
}
