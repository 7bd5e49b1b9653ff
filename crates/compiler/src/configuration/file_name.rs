//! What a GLSL file's name says: its stage, and the program that it belongs to.

use std::path::Path;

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
pub(crate) fn split(path: &Path) -> Option<(String, Stage)> {
    let name = path.file_name()?.to_string_lossy();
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

pub(crate) fn stage(path: &Path) -> Option<Stage> {
    split(path).map(|(_, stage)| stage)
}

/// By the name of a macro that picks a stage: `VERTEX`, `COMPILING_FS`, `SHADER_STAGE_FRAGMENT`.
pub(crate) fn stage_of_macro(name: &str) -> Option<Stage> {
    const FILLERS: [&str; 8] = ["", "shader", "stage", "type", "program", "compiling", "is", "gl"];
    let name = name.to_ascii_lowercase();
    let parts: Vec<_> = name.split('_').filter(|part| !FILLERS.contains(part)).collect();
    match parts[..] {
        ["pixel"] => Some(Stage::Fragment),
        // Alone, these are as often about what is drawn.
        ["mesh" | "task" | "miss" | "closest" | "intersect"] if !name.contains('_') => None,
        [word] => stage_of_extension(word).or_else(|| stage_named(word)),
        _ => None,
    }
}

/// By the name that a script gives a shader: `vertexShader`, `blurFrag`, `fs`.
#[cfg(feature = "web")]
pub(crate) fn stage_of_variable(name: &str) -> Option<Stage> {
    let mut words = String::new();
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        if letter.is_ascii_uppercase() && !before.is_ascii_uppercase() {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    // The last word that names one decides, as in `vertexColorsFragment`.
    words.rsplit(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| match word {
        "vertex" | "vert" | "vs" | "vsh" | "vshader" | "vertexshader" => Some(Stage::Vertex),
        "fragment" | "frag" | "fs" | "fsh" | "fshader" | "fragmentshader" => Some(Stage::Fragment),
        _ => None,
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
            assert_eq!(split(Path::new(name)), Some(("a".into(), Stage::Fragment)), "{name}");
        }
        assert_eq!(stage(Path::new("vertexShader.glsl")), Some(Stage::Vertex));
        assert_eq!(stage(Path::new("a.mesh.glsl")), Some(Stage::Mesh));
        for name in ["mesh.glsl", "convert.glsl", "ray_miss.glsl"] {
            assert_eq!(stage(Path::new(name)), None, "{name}");
        }
    }
}
