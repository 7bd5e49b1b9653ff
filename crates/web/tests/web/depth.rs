//! No script overflows the stack of an ordinary thread, and long flat ones are read.

use swizzle_core::{Origin, SourceMap};

use crate::check_script;

/// A file name, and a script: its start, what nests, the middle, what closes each, and the end.
type Shape = (&'static str, [&'static str; 5]);

const NESTED: &[Shape] = &[
    ("a.js", ["x = ", "a => ", "1", "", ""]),
    ("a.js", ["x = ", "async (a) => ", "1", "", ""]),
    ("a.js", ["x = ", "!", "a", "", ""]),
    ("a.js", ["x = ", "- ", "a", "", ""]),
    ("a.js", ["x = ", "typeof\u{a0}", "a", "", ""]),
    ("a.mjs", ["x = ", "await\n", "a", "", ""]),
    ("a.js", ["function* f() { ", "yield ", "a", "", "}"]),
    ("a.js", ["", "a = ", "1", "", ""]),
    ("a.js", ["", "a += ", "1", "", ""]),
    ("a.js", ["", "a ** ", "1", "", ""]),
    ("a.js", ["", "a ? b : ", "c", "", ""]),
    ("a.js", ["", "a ? ", "b", " : c", ""]),
    ("a.js", ["", "a?.5:", "c", "", ""]),
    ("a.js", ["", "new ", "A", "", ""]),
    ("a.js", ["x = ", "class extends ", "A", " {}", ""]),
    ("a.js", ["", "if (a) b, c; else ", ";", "", ""]),
    ("a.js", ["", "if (a) {}\nelse ", ";", "", ""]),
    ("a.js", ["", "if (a)\n", ";", "", ""]),
    ("a.js", ["", "for (;;) ", ";", "", ""]),
    ("a.js", ["", "do ", "a;", " while (b);", ""]),
    ("a.js", ["", "a: ", ";", "", ""]),
    ("a.js", ["", "(", "a", ")", ""]),
    ("a.js", ["", "f(", "a", ")", ""]),
    ("a.js", ["", "[", "a", "]", " = b"]),
    ("a.js", ["let ", "{ a: ", "b", "}", " = c"]),
    ("a.js", ["x = ", "{ a: ", "b", "}", ""]),
    ("a.js", ["x = ", "{ a() { return ", "b", "}}", ""]),
    ("a.js", ["", "{", "", "}", ""]),
    ("a.js", ["", "function f() {", "", "}", ""]),
    ("a.js", ["", "class A { b() {", "", "}}", ""]),
    ("a.js", ["", "switch (a) { case b: ", "", "}", ""]),
    ("a.js", ["", "`${", "a", "}`", ""]),
    ("a.js", ["", "a || a && a | a ^ a & a == a < a << a + a * (", "a", ")", ""]),
    ("a.js", ["", "<a>", "'", "</a>", ""]),
    ("a.js", ["", "<a b={", "c", "}/>", ""]),
    ("a.js", ["", "<a b=", "'c'", "/>", ""]),
    ("a.js", ["<a", ".b", "></a", ".b", ">"]),
    ("a.js", ["x = /* #__PURE__ */ a", ".b", "", "", ""]),
    ("a.ts", ["type A = ", "B<c, ", "d", ">", ""]),
    ("a.ts", ["type A = ", "keyof ", "b", "", ""]),
    ("a.ts", ["type A = ", "() => ", "b", "", ""]),
    ("a.ts", ["type A = ", "b extends c ? d : ", "e", "", ""]),
    ("a.ts", ["type A = ", "{ b: ", "c", "}", ""]),
    ("a.ts", ["type A = ", "[", "b", "]", ""]),
    ("a.ts", ["type A = ", "(b: ", "c", ") => d", ""]),
    ("a.ts", ["namespace a", ".b", " {}", "", ""]),
    // Brackets and quotes that are none.
    ("a.js", ["", "{ if (a) /}'/; ", "", "}", ""]),
    ("a.js", ["x = ", "(a++ / ", "a", " / 2)", ""]),
    ("a.js", ["x = ", "(a.new / 1. / ", "a", " / 2)", ""]),
    ("a.js", ["x = ", "(<p>)//</p>, ", "a", ")", ""]),
];

/// Only a parser can tell what the tokens of these are.
const DOUBTFUL: &[Shape] = &[
    ("a.js", ["", "{ {} /}`/; ", "", "}", ""]),
    ("a.js", ["x = ", "({} / ", "a", " / 2)", ""]),
    ("a.js", ["x = ", "(of / ", "a", " / 2)", ""]),
    ("a.js", ["", "{ let a\n/}/; ", "", "}", ""]),
    ("a.cjs", ["x = ", "( <!-- )`\n", "a", ")", ""]),
    ("a.tsx", ["x = ", "(<T,>() => <T>)</T>, ", "a", ")", ""]),
];

const FLAT: &[Shape] = &[
    ("a.js", ["x = a", " + b", "", "", ""]),
    ("a.js", ["x = a", " || b", "", "", ""]),
    ("a.js", ["x = a", ".b", "", "", ""]),
    ("a.js", ["x = a", "?.b(c)[d]", "", "", ""]),
    ("a.ts", ["x = a", "`b`!", "", "", ""]),
    ("a.ts", ["type A = b", "[]", "", "", ""]),
    ("a.ts", ["type A = b", ".c", "", "", ""]),
    ("a.ts", ["type A = import('b')", ".c", "", "", ""]),
    ("a.ts", ["class A implements b", ".c", " {}", "", ""]),
];

/// Whether the script of this shape is read whole, both for its shaders and for its strings.
fn is_read(&(name, [start, open, middle, close, end]): &Shape, count: usize) -> bool {
    let script =
        format!("// glsl\n{start}{}{middle}{}{end}", open.repeat(count), close.repeat(count));
    let (checked, _) = check_script(name, &script);
    let mut sources = SourceMap::default();
    let file = sources.add(name, script.as_str(), Origin::Root);
    let has_all_strings = swizzle_web::strings(&sources[file]).iter().all(|it| it.text != script);
    if !swizzle_web::is_generated(name.as_ref(), &script) {
        assert_eq!(has_all_strings, checked.diagnostics.is_empty());
    }
    for diagnostic in &checked.diagnostics {
        assert!(
            diagnostic.message.ends_with("nested too deeply"),
            "{open}: {}",
            diagnostic.message
        );
    }
    has_all_strings
}

/// The depths lie close together, so that one is just short of what takes a larger stack.
#[test]
fn every_kind_of_nesting_is_read_or_refused() {
    for shape in NESTED {
        let depths = std::iter::successors(Some(50), |depth| Some(depth * 5 / 4));
        for depth in depths.take_while(|&depth| depth < 2_000) {
            assert!(is_read(shape, depth), "{depth} of {shape:?}");
        }
        assert!(!is_read(shape, 300_000), "{shape:?}");
    }
}

#[test]
fn depth_cannot_hide_behind_doubtful_tokens() {
    for shape in DOUBTFUL {
        assert_eq!([is_read(shape, 3), is_read(shape, 100_000)], [true, false], "{shape:?}");
    }
}

#[test]
fn a_very_long_chain_is_read() {
    for shape in FLAT {
        assert!(is_read(shape, 50_000), "{shape:?}");
    }
}

#[test]
fn a_shader_that_is_joined_from_thousands_of_pieces_is_checked() {
    let pieces = "'x += ' + step + ';' +\n".repeat(5_000);
    let script = format!(
        "const step = '1.0'; const vs = /* glsl */ 'void main() {{ float x;' +\n{pieces}'vec2(x).z; }}';"
    );
    assert_eq!(crate::errors(&script), ["5002 swizzle-out-of-range"]);
}
