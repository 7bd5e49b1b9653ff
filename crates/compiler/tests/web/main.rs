//! Web projects in memory, with a small stand-in for the package `three`.
#![cfg(feature = "web")]

mod engines;
mod finding;
mod patches;
mod uniforms;

use std::sync::Arc;

use swizzle_compiler::{CheckOptions, Compiler, MemoryFileSystem, Report, Settings};

const NOTHING: [&str; 0] = [];

const PROGRAM: &str = "const shaderChunkMap = new Map( [\n[ 'old_tone', 'tone' ],\n] );
prefixVertex = [
    generatePrecision( parameters ),
    '#define MAX_BONES ' + parameters.maxBones,
    parameters.map ? '#define USE_NORMALMAP' : '',
    'uniform mat4 projectionMatrix;',
    'attribute vec3 position;',
].filter( filterEmptyLine );
prefixFragment = [
    generatePrecision( parameters ),
    'uniform mat4 viewMatrix;',
    getTexelEncodingFunction( 'linearToOutputTexel', parameters.outputEncoding ),
].filter( filterEmptyLine );";

const CHUNKS: [(&str, &str); 5] = [
    ("common", "#define PI 3.14\nfloat rand(vec2 p) { return p.x; }"),
    ("packing", ""),
    ("tone", "gl_FragColor *= 0.5;"),
    ("begin_vertex", "vec3 transformed = position;"),
    ("fog_vertex", "#ifdef USE_FOG\ngl_PointSize = mvPosition.z;\n#endif"),
];

const MATERIALS: [(&str, &str); 2] = [
    ("meshphysical", "#ifdef USE_NORMALMAP\nvec3 bump = vec3(0);\n#endif\n\n// light\nvec3 glow;"),
    ("points", "vec3 sprite;"),
];

/// Checks a project that depends on `packages`, and has Three.js of this revision installed.
fn report_with(revision: u32, packages: &[&str], files: &[(&str, &str)]) -> Report {
    let system = MemoryFileSystem::new(files.iter().copied());
    let dependencies: Vec<_> = packages.iter().map(|name| format!("\"{name}\": \"*\"")).collect();
    system.set("package.json", format!("{{ \"dependencies\": {{ {} }} }}", dependencies.join(",")));
    system.set("node_modules/three/package.json", format!("{{ \"version\": \"0.{revision}.0\" }}"));
    let set = |path: String, text: String| {
        system.set(format!("node_modules/three/src/renderers/{path}"), text)
    };
    set("webgl/WebGLProgram.js".into(), PROGRAM.into());
    for (name, text) in CHUNKS {
        set(format!("shaders/ShaderChunk/{name}.glsl.js"), format!("export default `\n{text}\n`;"));
    }
    for (name, body) in MATERIALS {
        let vertex =
            "void main() {\n#include <begin_vertex>\ngl_Position = vec4(transformed, 1.0);\n}";
        let fragment = format!("void main() {{\n{body}\n#include <tone>\n}}");
        let text =
            format!("export const vertex = `\n{vertex}`;\nexport const fragment = `\n{fragment}`;");
        set(format!("shaders/ShaderLib/{name}.glsl.js"), text);
    }
    let compiler = Compiler::with_file_system(Settings::default(), Arc::new(system));
    compiler.project(&[".".into()]).check(&CheckOptions { explains: true, ..Default::default() })
}

/// `file:line code` of each diagnostic, in order.
fn described(report: &Report) -> Vec<String> {
    assert!(report.failures.is_empty(), "{:?}", report.failures);
    let findings = report.problems.iter().map(|problem| &problem.finding);
    let mut found: Vec<_> =
        findings.map(|it| format!("{}:{} {}", it.place.file, it.place.line, it.code)).collect();
    found.sort();
    found
}

fn found_with(packages: &[&str], files: &[(&str, &str)]) -> Vec<String> {
    described(&report_with(188, packages, files))
}

fn found(files: &[(&str, &str)]) -> Vec<String> {
    found_with(&["three"], files)
}

fn found_in_script(text: &str) -> Vec<String> {
    found(&[("a.jsx", text)])
}
