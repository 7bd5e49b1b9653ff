//! The web crate through its public interface, with no file system.

mod depth;
mod rules;
mod strings;

use std::sync::LazyLock;

use swizzle_core::{
    FileId, FilePath, IncludeRequest, Includer, MemoryIncluder, Origin, SourceFile, SourceMap,
};
use swizzle_glsl::{Options, Stage, Target};
use swizzle_web::{Checked, Checker, Host, ProjectFiles};

/// Small stand-ins for chunks, with the kinds of condition that the real ones have.
const CHUNKS: MemoryIncluder = MemoryIncluder(&[
    (
        "ShaderChunk/mist.glsl.js",
        "export default `\n#ifdef USE_FOG\nuniform vec3 fogColor;\n#ifdef FOG_EXP2
        uniform float fogDensity;\n#else\nuniform float fogFar;\n#endif\n#endif\n`",
    ),
    (
        "ShaderChunk/shade.glsl.js",
        "export default `\n#if defined( USE_SHADOWMAP ) && NUM_DIR_LIGHT_SHADOWS > 0
        float shade() { float depth = 1.0; return depth; }\n#endif\n`",
    ),
]);

struct Three;

impl Host for Three {
    fn resolve(&self, _: &FilePath, _: &str) -> Option<SourceFile> {
        None
    }

    fn depends_on(&self, package: &str) -> bool {
        package == "three"
    }

    fn file_from_root(&self, _: &str) -> Option<SourceFile> {
        None
    }

    fn includes_each_file_once(&self) -> bool {
        false
    }

    fn project_files(&self) -> &ProjectFiles {
        static NONE: LazyLock<ProjectFiles> = LazyLock::new(ProjectFiles::default);
        &NONE
    }

    fn three_revision(&self) -> Option<u32> {
        Some(188)
    }

    fn three_file(&self, path: &str) -> Option<SourceFile> {
        let path = path.strip_prefix("shaders/")?;
        CHUNKS.include(IncludeRequest::new(path, None, false)).ok()
    }

    fn chunk_names(&self) -> Vec<String> {
        Vec::new()
    }
}

fn checker(sources: &mut SourceMap, file: FileId) -> Checker<'_> {
    Checker {
        sources,
        file,
        options: Options::new(None, Target::WebGl2),
        target: None,
        prelude: None,
        includer: &MemoryIncluder(&[]),
        host: &Three,
        is_for_three: Some(true),
        infer_stage: |name, _| Some(if name == "vs" { Stage::Vertex } else { Stage::Fragment }),
    }
}

fn check_script(name: &str, script: &str) -> (Checked, SourceMap) {
    let mut sources = SourceMap::default();
    let file = sources.add(name, script, Origin::Root);
    (checker(&mut sources, file).script(), sources)
}

/// The line and the code of each error.
fn errors_in((checked, sources): &(Checked, SourceMap)) -> Vec<String> {
    let diagnostics = checked.programs.iter().flatten().flat_map(|shader| &shader.diagnostics);
    let errors = diagnostics.filter(|it| it.is_error());
    errors.map(|it| format!("{} {}", sources.location(it.span).unwrap().line, it.code.id)).collect()
}

fn errors(script: &str) -> Vec<String> {
    errors_in(&check_script("a.js", script))
}
