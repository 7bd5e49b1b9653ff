//! GLSL's preprocessor, on up to three files that are separated by NULs and may include each other.

#![no_main]

use swizzle_core::{MemoryIncluder, Origin, SourceMap};
use swizzle_glsl::{Options, Target};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.split('\0');
    let [text, a, b] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let mut sources = SourceMap::default();
    let file = sources.add("fuzzed", text, Origin::Root);
    let options = Options { index: text.len() % 2 == 0, ..Options::new(None, Target::OpenGl) };
    let (module, diagnostics) = swizzle_glsl::compile(
        &mut sources,
        &[file],
        &options,
        &MemoryIncluder(&[("a", a), ("b", b)]),
    );
    let spans =
        diagnostics.iter().map(|it| it.span).chain(module.preprocessing.inactive.iter().copied());
    for span in spans.chain(module.preprocessing.macro_uses.iter().map(|it| it.span)) {
        assert!(
            span.start <= span.end && sources.location(span).is_some(),
            "{span:?} has no place"
        );
        sources.text(span);
    }
});
