//! GLSL, through to SPIR-V and `pack` if it has no error. The first byte picks the stage and the target.
//! After a NUL may follow the include `h`.

#![no_main]

use std::sync::Arc;

use swizzle_compiler::{CheckOptions, Compiler, MemoryFileSystem, PackOptions, Settings};
use swizzle_core::{Diagnostic, MemoryIncluder, Origin, SourceMap};
use swizzle_cost::host::{self, Language};
use swizzle_cost::{Shader, block};
use swizzle_glsl::{Options, Purpose, Stage, Target};

const TARGETS: [Target; 5] = [
    Target::OpenGl,
    Target::Vulkan { minor: 0 },
    Target::Vulkan { minor: 3 },
    Target::WebGl1,
    Target::WebGl2,
];

fn report(shader: Shader) {
    swizzle_glsl::link::link(&[shader.module, shader.module]);
    swizzle_cost::lints(shader, |_| true);
    let blocks = block::blocks(shader);
    blocks.iter().filter(|it| it.record.field_count < 1000).for_each(|it| drop(it.to_string()));
    for language in [Language::Rust, Language::C, Language::TypeScript] {
        host::emit(&blocks, &[], language);
    }
}

/// Plans to pack a project whose two stages are both this text.
fn pack(text: &str, header: &str) {
    let files = MemoryFileSystem::new([("a.vert", text), ("a.frag", text), ("h", header)]);
    let compiler = Compiler::with_file_system(Settings::default(), Arc::new(files));
    let project = compiler.project(&["a.vert".into(), "a.frag".into()]);
    drop(project.pack(PackOptions { fuse: true }, &CheckOptions::default()));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    let (text, header) = text.split_once('\0').unwrap_or((&text, ""));
    let (stage, target) =
        (Stage::all().nth(usize::from(choice % 15)), TARGETS[usize::from(choice / 15 % 5)]);
    let is_built = stage.is_some() && !target.is_webgl();
    let purpose = if is_built { Purpose::SpirV } else { Purpose::Check };
    let options = Options { purpose, index: true, ..Options::new(stage, target) };
    let mut sources = SourceMap::default();
    let root = sources.add("a", text, Origin::Root);
    let (module, diagnostics) =
        swizzle_glsl::compile(&mut sources, &[root], &options, &MemoryIncluder(&[("h", header)]));
    diagnostics.iter().for_each(|diagnostic| _ = sources.location(diagnostic.span));
    if diagnostics.iter().any(Diagnostic::is_error) {
        return;
    }
    report(Shader { module: &module, sources: &sources });
    pack(text, header);
    if is_built {
        let numberings = swizzle_spirv::auto_map(&[&module]);
        use swizzle_spirv::DebugInformation::{NonSemanticWithSource, None, Source};
        let debug = [None, Source, NonSemanticWithSource][text.len() % 3];
        let options =
            swizzle_spirv::Options { debug, numbering: numberings.first(), ..Default::default() };
        for optimize in [Option::None, Some(swizzle_spirv::Goal::Speed)] {
            let options = swizzle_spirv::Options { optimize, verifies: true, ..options };
            drop(swizzle_spirv::write(&module, &sources, options));
        }
    }
});
