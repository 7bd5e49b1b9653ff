//! Works out a GLSL file's stage from its name and its words.

use std::path::Path;

use swizzle_core::word::is_word_byte;
use swizzle_glsl::Stage;

use crate::settings::stage_named;

pub(crate) fn stage_of_extension(extension: &str) -> Option<Stage> {
    match extension {
        "vs" | "vsh" | "vshader" | "glslv" => Some(Stage::Vertex),
        "fs" | "fsh" | "fshader" | "glslf" => Some(Stage::Fragment),
        "gs" | "gsh" => Some(Stage::Geometry),
        "tcs" => Some(Stage::TessControl),
        "tes" => Some(Stage::TessEvaluation),
        _ => Stage::all().find(|stage| stage.suffix() == extension),
    }
}

/// The file's name without the part that names its stage, and that stage:
/// `a.frag`, `a.frag.glsl`, `a_fs.glsl` and `aFragment.glsl` all give `a`.
pub(crate) fn split_name(path: &Path) -> Option<(String, Stage)> {
    let name = path.file_name()?.to_str()?;
    let (stem, extension) = name.rsplit_once('.')?;
    if let Some(stage) = stage_of_extension(&extension.to_ascii_lowercase()) {
        return Some((stem.to_owned(), stage));
    }
    let stem =
        stem.trim_end_matches("Shader").trim_end_matches("shader").trim_end_matches(['_', '-']);
    let start = stem.rfind(['.', '_', '-']).map_or(0, |separator| separator + 1);
    let capital = stem.rfind(|c: char| c.is_ascii_uppercase());
    [Some(start), capital].into_iter().flatten().find_map(|start| {
        let word = stem[start..].to_ascii_lowercase();
        let stage = stage_of_extension(&word).or_else(|| stage_named(&word))?;
        // `mesh.glsl` and `geometry.glsl` are far more often about meshes and geometry.
        let is_plain =
            matches!(stage, Stage::Vertex | Stage::Fragment) || stem[..start].ends_with('.');
        is_plain.then(|| (stem[..start].trim_end_matches(['.', '_', '-']).to_owned(), stage))
    })
}

pub(crate) fn stage_of_name(path: &Path) -> Option<Stage> {
    split_name(path).map(|(_, stage)| stage)
}

/// By the name that a script gives a shader: `vertexShader`, `blurFrag`, `fs`.
pub(crate) fn stage_of_variable(name: &str) -> Option<Stage> {
    stage_of_name(Path::new(&format!("{name}.glsl")))
}

/// By `#pragma shader_stage`, the name, or the content. `None` for a library that does not say.
pub(crate) fn stage(path: &Path, text: &str) -> Option<Stage> {
    stage_of_pragma(text).or_else(|| stage_of_name(path)).or_else(|| stage_of_content(text))
}

fn stage_of_pragma(text: &str) -> Option<Stage> {
    memchr::memmem::find(text.as_bytes(), b"shader_stage")?;
    let mut words = words(text);
    words.find(|word| *word == "shader_stage")?;
    stage_named(words.nth(1)?)
}

/// The words that give a stage away, the most telling first.
const STAGE_WORDS: [(Stage, &[&str]); 8] = [
    (Stage::Task, &["EmitMeshTasksEXT"]),
    (Stage::Mesh, &["SetMeshOutputsEXT"]),
    (Stage::Compute, &["local_size_x", "local_size_x_id", "gl_GlobalInvocationID"]),
    (Stage::Geometry, &["EmitVertex", "EmitStreamVertex"]),
    (Stage::TessEvaluation, &["gl_TessCoord"]),
    (Stage::TessControl, &["gl_out", "gl_TessLevelOuter"]),
    (Stage::Fragment, &["gl_FragColor", "gl_FragData", "gl_FragCoord", "discard"]),
    (
        Stage::Vertex,
        &[
            "gl_Position",
            "gl_PointSize",
            "gl_VertexID",
            "gl_VertexIndex",
            "attribute",
            "project_vertex",
        ],
    ),
];

pub(crate) fn stage_of_content(text: &str) -> Option<Stage> {
    let mut has_main = false;
    let telling = words(text).filter_map(|word| {
        has_main |= word == "main";
        STAGE_WORDS.iter().position(|(_, words)| words.contains(&word))
    });
    let stage = telling.min().map_or(Stage::Fragment, |row| STAGE_WORDS[row].0);
    has_main.then_some(stage)
}

/// The names, numbers and single punctuation marks outside comments.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |byte: &u8| is_word_byte(*byte);
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text.as_bytes()[at..]);
            at += match rest {
                [] => return None,
                [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', inside @ ..] => {
                    memchr::memmem::find(inside, b"*/").map_or(rest.len(), |end| end + 4)
                }
                [first, ..] if !first.is_ascii_graphic() => 1,
                _ => {
                    at += rest.iter().take_while(|byte| is_word(byte)).count().max(1);
                    return Some(&text[start..at]);
                }
            };
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_stages() {
        for name in [
            "a.frag",
            "a.FRAG",
            "a.frag.glsl",
            "a.fs",
            "a_fs.glsl",
            "aFragment.glsl",
            "a-fragment-shader.glsl",
        ] {
            assert_eq!(split_name(Path::new(name)), Some(("a".into(), Stage::Fragment)), "{name}");
        }
        assert_eq!(stage_of_name(Path::new("vertexShader.glsl")), Some(Stage::Vertex));
        assert_eq!(stage_of_name(Path::new("a.mesh.glsl")), Some(Stage::Mesh));
        for name in ["mesh.glsl", "convert.glsl", "ray_miss.glsl"] {
            assert_eq!(stage_of_name(Path::new(name)), None, "{name}");
        }
    }

    #[test]
    fn the_pragma_beats_the_name_and_comments_say_nothing() {
        assert_eq!(
            stage(Path::new("a.frag"), "#pragma shader_stage(compute)"),
            Some(Stage::Compute)
        );
        assert_eq!(
            stage(Path::new("a.glsl"), "void main() { gl_Position = x; } // discard"),
            Some(Stage::Vertex)
        );
        assert_eq!(stage(Path::new("a.glsl"), "/* main */ float f() { discard; }"), None);
    }
}
