//! The front end on small shaders. A test is a source in which `//~ code` ends each line that
//! must get that diagnostic; no other line may get any.

mod builtins;
mod constants;
mod declarations;
mod expressions;
mod extensions;
mod layout;
mod limits;
mod linking;
mod preprocessor;
mod recovery;
mod swizzles;
mod targets;
mod unwritten;
mod webgl;

use swizzle_core::{Diagnostic, MemoryIncluder, Origin, SourceMap};
use swizzle_glsl::Stage::{self, *};
use swizzle_glsl::{Module, Options, Purpose, Target};

const VULKAN: Target = Target::Vulkan { minor: 3 };

struct Compiled {
    sources: SourceMap,
    module: Module,
    diagnostics: Vec<Diagnostic>,
}

fn compile_with(text: &str, options: &Options, includes: &[(&str, &str)]) -> Compiled {
    let mut sources = SourceMap::default();
    let root = sources.add("main", text, Origin::Root);
    let (module, diagnostics) =
        swizzle_glsl::compile(&mut sources, &[root], options, &MemoryIncluder(includes));
    Compiled { sources, module, diagnostics }
}

fn options(stage: Stage) -> Options {
    Options::new(Some(stage), Target::OpenGl)
}

fn compile(stage: Stage, text: &str) -> Compiled {
    compile_with(text, &options(stage), &[])
}

/// The `(line, code)` of each `//~` mark.
fn marks(text: &str) -> Vec<(u32, &str)> {
    let lines = text
        .lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((number, line.split_once("//~")?.1)));
    lines
        .flat_map(|(number, codes)| codes.split_whitespace().map(move |code| (number, code)))
        .collect()
}

#[track_caller]
fn expect_marks(sources: &SourceMap, diagnostics: &[Diagnostic], expected: Vec<(u32, &str)>) {
    let found: Vec<_> = diagnostics
        .iter()
        .map(|it| (sources.location(it.span).unwrap().line, it.code.id))
        .collect();
    let messages: Vec<_> = found
        .iter()
        .zip(diagnostics)
        .map(|((line, _), it)| format!("{line}: {}", it.message))
        .collect();
    assert_eq!(found, expected, "\n{}", messages.join("\n"));
}

#[track_caller]
fn check_with(text: &str, options: &Options) {
    let compiled = compile_with(text, options, &[]);
    expect_marks(&compiled.sources, &compiled.diagnostics, marks(text));
}

#[track_caller]
fn check(stage: Stage, text: &str) {
    check_with(text, &options(stage));
}

#[track_caller]
fn check_for(target: Target, stage: Stage, text: &str) {
    check_with(text, &Options::new(Some(stage), target));
}

impl Compiled {
    fn codes(&self) -> Vec<&str> {
        self.diagnostics.iter().map(|it| it.code.id).collect()
    }

    /// The scalars of the global constant `name`.
    #[track_caller]
    fn value(&self, name: &str) -> Vec<f64> {
        assert_eq!(self.diagnostics, []);
        let module = &self.module;
        let variable = module
            .globals
            .iter()
            .find(|it| module.variable_name(it.variable) == name)
            .unwrap()
            .variable;
        module
            .value_of(module[variable].initializer.unwrap())
            .unwrap()
            .iter()
            .map(|it| it.to_f64())
            .collect()
    }

    /// The source after the first diagnostic's fix.
    fn fixed(&self) -> String {
        let fix = self.diagnostics[0].fix.as_ref().unwrap();
        let source = &self.sources[self.sources.file_of(fix.edits[0].span).unwrap()];
        let mut text = source.text.to_string();
        fix.edits
            .iter()
            .rev()
            .for_each(|edit| text.replace_range(source.range(edit.span), &edit.text));
        text
    }
}

#[test]
fn every_code_has_a_test() {
    let tests = [
        include_str!("declarations.rs"),
        include_str!("expressions.rs"),
        include_str!("extensions.rs"),
        include_str!("limits.rs"),
        include_str!("linking.rs"),
        include_str!("preprocessor.rs"),
        include_str!("recovery.rs"),
        include_str!("swizzles.rs"),
        include_str!("targets.rs"),
        include_str!("unwritten.rs"),
        include_str!("webgl.rs"),
    ];
    let words = || tests.iter().flat_map(|text| text.split([' ', '\n', '"', '\\']));
    let is_tested = |id: &str| words().any(|word| word == id);
    let untested: Vec<_> =
        swizzle_glsl::codes::all().map(|code| code.id).filter(|id| !is_tested(id)).collect();
    assert_eq!(untested, [""; 0]);
}
