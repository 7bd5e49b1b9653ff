//! A script with shaders in it, from the parser to rendered diagnostics and fixes.

#![no_main]

use swizzle_compiler::{Colors, Compiler, Level, Lint, MemoryFileSystem, Preset, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lints = vec![(Lint::Cost, Level::Warn), (Lint::Style, Level::Warn)];
    let settings = Settings { preset: Some(Preset::Three), lints, ..Settings::default() };
    let files = MemoryFileSystem::new([("a.tsx", text)]);
    let compiler = Compiler::with_file_system(settings, std::sync::Arc::new(files));
    let analysis = compiler.analyze(&["a.tsx"]).expect("the text is in memory");
    analysis.render(Colors::Off);
    analysis.findings().for_each(drop);
    compiler.fixes(&["a.tsx"]).expect("the text is in memory");
});
