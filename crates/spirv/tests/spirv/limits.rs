//! Long chains are not nesting, and what SPIR-V can't hold is refused.

use super::*;

const LINKS: usize = 20_000;

/// How many selections enclose the deepest block.
fn depth(program: &Program) -> usize {
    let mut merges = Vec::new();
    let depths = program.0.iter().map(|(op, operands)| {
        match op {
            Op::SelectionMerge => merges.push(operands[0]),
            Op::Label => _ = merges.pop_if(|merge| *merge == operands[0]),
            _ => {}
        }
        merges.len()
    });
    depths.max().unwrap()
}

#[test]
fn flat_chains_of_any_length_are_written() {
    assert_eq!(fragment("", &format!("o = v{};", " + v".repeat(LINKS))).count(Op::FAdd), LINKS);
    assert_eq!(
        fragment("", &format!("o = v{};", ".yzwx".repeat(LINKS + 1))).count(Op::VectorShuffle),
        1
    );
    assert_eq!(
        fragment("", &format!("o = v{};", ", o = v".repeat(LINKS))).count(Op::Store),
        LINKS + 1
    );
}

#[test]
fn long_choices_stay_within_the_nesting_that_drivers_allow() {
    assert!(
        depth(&fragment("", &format!("{}discard;", "if (v.x > o.y) o = v; else ".repeat(LINKS))))
            < 100
    );
    assert!(depth(&fragment("", &format!("o = {}v;", "v.x > o.y ? o : ".repeat(LINKS)))) < 100);
}

#[test]
fn a_huge_array_is_copied_and_compared_by_a_loop() {
    let program = fragment(
        "layout(binding = 0) buffer B { float a[100000], b[100000]; };",
        "if (a != b) a = b;",
    );
    assert!(program.0.len() < 300);
}

#[test]
fn structs_that_double_are_refused() {
    let structs: String =
        (1..23).map(|n| format!("struct S{n} {{ S{0} a; S{0} b; }};", n - 1)).collect();
    let text = format!(
        "#version 450\nstruct S0 {{ float x; }};{structs}\nS22 a, b;\nvoid main() {{ if (a == b) discard; }}"
    );
    assert_eq!(
        try_build(&text, Stage::Fragment, VULKAN, Options::default()).err(),
        Some(vec!["spirv-limit"])
    );
}
