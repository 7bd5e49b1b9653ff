//! A script with shaders in it, from the parser to rendered diagnostics and fixes.

#![no_main]

use swizzle_compiler::{Colors, Compiler, Level, Preset, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lints = vec![("cost".into(), Level::Warn), ("style".into(), Level::Warn)];
    let mut compiler =
        Compiler::new(Settings { preset: Some(Preset::Three), lints, ..Settings::default() });
    // Includes would reach for the disk.
    compiler.set_text("a.tsx", text.replace("include", "define"));
    let analysis = compiler.analyze(&["a.tsx"]).expect("the text is in memory");
    analysis.render(Colors::Off);
    analysis.findings().for_each(drop);
    compiler.fixes(&["a.tsx"]).expect("the text is in memory");
});
