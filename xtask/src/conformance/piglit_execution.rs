//! piglit's execution tests, drawn by Mesa from our SPIR-V.
//!
//! Each stage is built for OpenGL, validated, turned back into GLSL by `spirv-cross` and put back into the test,
//! so that piglit's runner can set uniforms by name. Tests of old versions run as 4.50 behind a few macros.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;

use super::judge::{Judge, at_each_level};
use super::{Report, Selection};
use crate::context::Context;
use crate::files;
use crate::process::Run;

const SAMPLE: usize = 300;

const VERTEX_PRELUDE: &str = "#version 450
#define varying out
#define attribute in
#define gl_Vertex piglit_vertex
#define gl_ModelViewProjectionMatrix piglit_projection
#define ftransform() (piglit_projection * piglit_vertex)
#define gl_FrontColor piglit_color
";

const FRAGMENT_PRELUDE: &str = "#version 450
#define varying in
#define gl_FragColor piglit_fragment
#define gl_Color piglit_color
out vec4 piglit_fragment;
";

/// What OpenGL's fixed functions do, where a test leaves a stage out.
const PLAIN_VERTEX_SHADER: &str = "void main() { gl_Position = ftransform(); }";
const PLAIN_FRAGMENT_SHADER: &str = "void main() { gl_FragColor = gl_Color; }";

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let piglit = context.tools.piglit()?;
    context.tools.debian(&["spirv-cross"])?;
    let judge = Judge::with_mesa(context)?;
    let named = |folder: &str, wanted: fn(&str) -> bool| -> Vec<(String, PathBuf)> {
        let tests = files::with_extension(&piglit.join(folder), &["shader_test"]);
        let tests = tests.into_iter().map(|path| (files::name_in(&piglit, &path), path));
        tests.filter(|(name, _)| wanted(name) && selection.includes(name)).collect()
    };
    let mut tests = named("generated_tests/spec", is_built_in_test);
    selection.sample(&mut tests, SAMPLE);
    tests.extend(named("tests/spec", |name| {
        is_swizzle_test(name) || is_integer_function_test(name)
    }));
    let passes = |path: &Path| at_each_level(|level| execute(&judge, &piglit, path, level));
    let results: Vec<_> =
        tests.into_par_iter().map(|(name, path)| (name, passes(&path).map(drop))).collect();
    Ok(Report::of(results))
}

fn is_built_in_test(name: &str) -> bool {
    let desktop = name.contains("/spec/glsl-") && !name.contains("/glsl-es");
    desktop
        && ["vs", "fs"]
            .iter()
            .any(|stage| name.contains(&format!("/execution/built-in-functions/{stage}-")))
}

/// The generated tests leave out the built-ins with `out` parameters and those on bits.
fn is_integer_function_test(name: &str) -> bool {
    let families = ["bit", "find", "mulExtended", "Carry", "Borrow", "frexp", "ldexp"];
    let is_chosen = families.iter().any(|family| name.contains(family)) && !name.contains("/gs-");
    is_chosen && name.contains("/arb_gpu_shader5/execution/built-in-functions/")
}

fn is_swizzle_test(name: &str) -> bool {
    let language = name.contains("/spec/glsl-") || name.contains("420pack");
    language && (name.contains("swizzle") || name.contains("writemask"))
}

fn execute(judge: &Judge, piglit: &Path, path: &Path, level: &[&str]) -> Result<()> {
    let text = format!("\n{}", files::read_text(path)?);
    let vertex = section(&text, "vertex shader").unwrap_or(PLAIN_VERTEX_SHADER.to_owned());
    let vertex = through_spirv(judge, "vert", &vertex_source(&vertex, &projection(&text)), level)?;
    let fragment = section(&text, "fragment shader").unwrap_or(PLAIN_FRAGMENT_SHADER.to_owned());
    let fragment = through_spirv(judge, "frag", &fragment_source(&fragment), level)?;
    let mut rewritten =
        format!("[require]\nGLSL >= 4.50\n[vertex shader]\n{vertex}[fragment shader]\n{fragment}");
    if let Some(data) = section(&text, "vertex data") {
        rewritten.extend(["[vertex data]", &data]);
    }
    let commands = section(&text, "test").context("the test has no commands")?;
    rewritten.push_str("[test]");
    rewritten.extend(commands.split_inclusive('\n').filter(|line| !line.starts_with("ortho")));
    let output = shader_runner(piglit, &judge.file("shader_test", &rewritten)?).text()?;
    ensure!(output.contains(r#""result": "pass""#), "{output}");
    Ok(())
}

/// The text under `[title]`. Several shaders of one stage become one, since a SPIR-V module is a whole stage.
fn section(test: &str, title: &str) -> Option<String> {
    let bodies =
        test.split("\n[").filter_map(|section| section.strip_prefix(title)?.strip_prefix(']'));
    bodies.map(|body| format!("{body}\n")).reduce(|all, body| all + &body)
}

/// The matrix that the test's `ortho` command would give to OpenGL's fixed functions.
fn projection(test: &str) -> String {
    let Some(bounds) = test.lines().find_map(|line| line.strip_prefix("ortho")) else {
        return "mat4(1)".to_owned();
    };
    let bounds: Vec<f32> =
        bounds.split_whitespace().filter_map(|number| number.parse().ok()).collect();
    let [left, right, bottom, top] = bounds.try_into().unwrap_or([0.0, 250.0, 0.0, 250.0]);
    let (width, height) = (right - left, top - bottom);
    let (x, y) = (-(right + left) / width, -(top + bottom) / height);
    format!(
        "mat4({:?}, 0, 0, 0, 0, {:?}, 0, 0, 0, 0, -1, 0, {x:?}, {y:?}, 0, 1)",
        2.0 / width,
        2.0 / height
    )
}

fn vertex_source(body: &str, projection: &str) -> String {
    let declarations = [
        (body.contains("gl_Vertex") || body.contains("ftransform"), "in vec4 piglit_vertex;\n"),
        (body.contains("gl_FrontColor"), "out vec4 piglit_color;\n"),
    ];
    let declarations: String =
        declarations.iter().filter(|entry| entry.0).map(|entry| entry.1).collect();
    format!(
        "{VERTEX_PRELUDE}{declarations}const mat4 piglit_projection = {projection};\n{}",
        without_directives(body)
    )
}

fn fragment_source(body: &str) -> String {
    let prelude = match body.contains("gl_FragColor") {
        true => FRAGMENT_PRELUDE,
        false => FRAGMENT_PRELUDE.trim_end_matches("out vec4 piglit_fragment;\n"),
    };
    let color = if body.contains("gl_Color") { "in vec4 piglit_color;\n" } else { "" };
    format!("{prelude}{color}{}", without_directives(body))
}

fn without_directives(body: &str) -> String {
    let kept = body
        .lines()
        .filter(|line| !line.starts_with("#version") && !line.starts_with("#extension"));
    kept.flat_map(|line| [line, "\n"]).collect()
}

/// The stage after the round trip, without the locations that `--auto-map` gave to each stage alone.
fn through_spirv(judge: &Judge, stage: &str, source: &str, level: &[&str]) -> Result<String> {
    let module =
        judge.build(&judge.file(stage, source)?, "opengl", &[&["--auto-map"], level].concat())?;
    let glsl =
        Command::new("spirv-cross").args(["--version", "450", "--no-es"]).arg(module).text()?;
    let unplaced = |line: &str| match line
        .strip_prefix("layout(location = ")
        .and_then(|rest| rest.split_once(") "))
    {
        Some((_, declaration)) => format!("{declaration}\n"),
        None => format!("{line}\n"),
    };
    Ok(glsl.lines().map(unplaced).collect())
}

/// The command that runs a `.shader_test` file on Mesa's software OpenGL.
pub fn shader_runner(piglit: &Path, test: &Path) -> Command {
    let mut runner = Command::new(piglit.join("bin/shader_runner"));
    runner.arg(test).args(["-auto", "-fbo"]);
    runner.env("PIGLIT_PLATFORM", "surfaceless_egl").env("LD_LIBRARY_PATH", piglit.join("lib"));
    runner.env("LP_NUM_THREADS", "0").env("MESA_SHADER_CACHE_DISABLE", "true");
    runner
}
