//! The line of each instruction, which is the same in `OpLine` and in `DebugLine`.

use super::*;

fn assert_lines(text: &str, op: Op, expected: &[&str]) {
    for level in [SOURCE, FULL] {
        assert_eq!(compute(text, level).lines_of(op), expected, "{level:?}");
    }
}

#[test]
fn code_from_a_macro_is_where_the_macro_is_used() {
    assert_lines("#define SET(x) x = 1\nvoid main() { int a;\nSET(a); }", Op::Store, &["test:4"]);
}

#[test]
fn a_directive_renumbers_and_renames() {
    let text = "void main() { int a = 1;\n#line 70\na = 2;\n#line 5 \"other\"\n\na = 3; }";
    assert_lines(text, Op::Store, &["test:2", "test:70", "other:6"]);
}

#[test]
fn included_code_has_the_lines_of_its_file() {
    let shader = "#version 450\nvoid main() { int a;\n#include \"a.h\"\na = 2; }";
    for level in [SOURCE, FULL] {
        let program = with_includes(shader, &[("a.h", "\n\n\n\n\na = 1;\n")], level);
        assert_eq!(program.lines_of(Op::Store), ["a.h:6", "test:4"]);
    }
}

#[test]
fn each_operation_of_a_long_statement_has_its_own_line() {
    let text = "int f(int x) { return x; } void main() { int a = 1; a = f(\na * 2)\n+ a / 3; }";
    assert_lines(text, Op::IMul, &["test:3"]);
    assert_lines(text, Op::FunctionCall, &["test:2"]);
    assert_lines(text, Op::SDiv, &["test:4"]);
    assert_lines(text, Op::IAdd, &["test:4"]);
    assert_lines(text, Op::Store, &["test:2"; 3]);
}

#[test]
fn a_function_ends_at_its_brace() {
    assert_lines("void main() {\nint a = 1;\n\n}", Op::Return, &["test:5"]);
}

#[test]
fn a_block_that_only_joins_others_has_no_line_but_a_jump_has() {
    let text = "void main() { int a = 1; for (;;) {\nif (a > 0)\nbreak;\nif (a < 0)\na = 2;\n} }";
    let entering = ["test:2", "test:2"];
    let (jump, after_store, joins) = (["test:4"], ["test:6"], ["-", "-"]);
    assert_lines(text, Op::Branch, &[&entering[..], &jump, &after_store, &joins].concat());
}

#[test]
fn every_block_restates_its_line_after_any_phi() {
    let text = "bool f() { return true; } void main() {\nbool a = f() && f(); }";
    assert_lines(text, Op::FunctionCall, &["test:3", "test:3"]);
    assert_lines(text, Op::Phi, &["-"]);
    assert_lines(text, Op::Store, &["test:3"]);
}
