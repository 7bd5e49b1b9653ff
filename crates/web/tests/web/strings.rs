//! The list of a script's strings.

use swizzle_core::{Origin, SourceMap};
use swizzle_web::StringKind::{self, ImportPath, Pattern, Text};

/// Each string as it is written, its value and its kind.
fn assert_strings(name: &str, script: &str, expected: &[(&str, &str, StringKind)]) {
    let mut sources = SourceMap::default();
    sources.add("before.js", "so that offsets are not the script's own", Origin::Root);
    let file = sources.add(name, script, Origin::Root);
    let strings = swizzle_web::strings(&sources[file]);
    let found = strings.iter().map(|it| (sources.text(it.span), it.text.as_str(), it.kind));
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn every_form_of_string_is_listed_with_its_inside_and_its_value() {
    assert_strings(
        "a.jsx",
        r#"f('a\x42', `c\n${"d"}e`, /f\b/g, <p title="g\n" />); // 'comment'"#,
        &[
            (r"a\x42", "aB", Text),
            (r"c\n", "c\n", Text),
            ("d", "d", Text),
            ("e", "e", Text),
            (r"f\b", r"f\b", Pattern),
            (r"g\n", r"g\n", Text),
        ],
    );
}

#[test]
fn whole_import_paths_are_told_from_other_strings() {
    let script =
        "import a from 'a'; export * from 'b'; export { c } from 'c'; import d = require('d');
        import(`e`); require('f'); import(`g${x}`); load('h');";
    let paths = ["a", "b", "c", "d", "e", "f"].map(|path| (path, path, ImportPath));
    let others = ["g", "", "h"].map(|text| (text, text, Text));
    assert_strings("a.ts", script, &[&paths[..], &others].concat());
}

#[test]
fn a_script_that_cannot_be_parsed_may_hold_any_of_its_words() {
    let script = "const = ('vColor'";
    assert_strings("a.js", script, &[(script, script, Text)]);
}
