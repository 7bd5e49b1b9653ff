//! Three.js's own materials, whose shaders a script can read and patch.

use swizzle_core::{Diagnostic, SourceMap, Span, nearest_name};
use swizzle_glsl::Stage;

use super::chunks::{Chunk, chunk_texts};
use crate::text::Text;
use crate::{Host, codes};

#[derive(Debug)]
pub struct BuiltIn {
    pub class: &'static str,
    /// Its key in `ShaderLib`.
    key: &'static str,
    /// The names that its shaders have had among the chunks, without `_vert` and `_frag`.
    pub(super) chunks: &'static [&'static str],
    pub defines: &'static [(&'static str, &'static str)],
}

const fn built_in(
    class: &'static str,
    key: &'static str,
    chunks: &'static [&'static str],
) -> BuiltIn {
    BuiltIn { class, key, chunks, defines: &[] }
}

/// Where a script does not show which it patches, the first that has all it looks for is taken.
pub static BUILT_INS: [BuiltIn; 15] = [
    built_in("MeshStandardMaterial", "standard", &["meshphysical"]),
    built_in("MeshPhongMaterial", "phong", &["meshphong"]),
    built_in("MeshLambertMaterial", "lambert", &["meshlambert"]),
    built_in("MeshBasicMaterial", "basic", &["meshbasic"]),
    built_in("PointsMaterial", "points", &["points"]),
    BuiltIn {
        defines: &[("DEPTH_PACKING", "3200")],
        ..built_in("MeshDepthMaterial", "depth", &["depth"])
    },
    built_in("MeshDistanceMaterial", "distanceRGBA", &["distance", "distanceRGBA"]),
    built_in("SpriteMaterial", "sprite", &["sprite"]),
    built_in("MeshToonMaterial", "toon", &["meshtoon"]),
    built_in("MeshMatcapMaterial", "matcap", &["meshmatcap"]),
    built_in("MeshNormalMaterial", "normal", &["meshnormal", "normal"]),
    built_in("ShadowMaterial", "shadow", &["shadow"]),
    built_in("LineDashedMaterial", "dashed", &["linedashed"]),
    built_in("LineBasicMaterial", "basic", &["meshbasic"]),
    BuiltIn {
        defines: &[("PHYSICAL", "")],
        ..built_in("MeshPhysicalMaterial", "physical", &["meshphysical"])
    },
];

/// Chunks that were renamed, each with its successor.
const RENAMED: [(&str, &str); 3] = [
    ("output_fragment", "opaque_fragment"),
    ("encodings_fragment", "colorspace_fragment"),
    ("encodings_pars_fragment", "colorspace_pars_fragment"),
];

impl BuiltIn {
    /// In any case, since JSX starts the name with a small letter.
    pub fn of_class(class: &str) -> Option<&'static BuiltIn> {
        BUILT_INS.iter().find(|it| it.class.eq_ignore_ascii_case(class))
    }

    /// Whether this class has the options that would make Three.js define `name`, if only some do.
    pub fn may_define(&self, name: &str) -> bool {
        const PHYSICAL: [&str; 6] =
            ["ANISOTROPY", "CLEARCOAT", "DISPERSION", "IRIDESCENCE", "SHEEN", "TRANSMISSION"];
        self.key == "physical" || !PHYSICAL.iter().any(|part| name.contains(part))
    }

    pub fn text(
        &self,
        host: &dyn Host,
        sources: &mut SourceMap,
        stage: Stage,
        place: Span,
    ) -> Option<Text> {
        let suffix = if stage == Stage::Vertex { "vert" } else { "frag" };
        let chunk =
            self.chunks.iter().find_map(|name| Chunk::named(host, &format!("{name}_{suffix}")))?;
        Some(as_published(&chunk.into_text(sources, place)))
    }
}

/// Scripts search the text of Three.js's bundle, which has no comments and no empty lines.
fn as_published(text: &Text) -> Text {
    let (source, mut removed) = (text.as_str(), Vec::new());
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let code =
            line.split_once("//").map_or(line, |(code, _)| code.trim_end_matches([' ', '\t']));
        if code.trim().is_empty() || code.len() < line.len() {
            let start = if code.trim().is_empty() { 0 } else { code.len() };
            // The line break after code stays, so that a directive still ends.
            let end = if start == 0 { line.len() } else { line.trim_end().len() };
            removed.push((line_start + start..line_start + end, ()));
        }
        line_start += line.len();
    }
    text.replacing(removed, |_, _, ()| {})
}

/// The text that a script gets by `ShaderChunk.name` or `ShaderLib.name.vertexShader`.
pub fn text_at(
    host: &dyn Host,
    sources: &mut SourceMap,
    path: &[&str],
    place: Span,
) -> Option<Text> {
    let of_lib = |key: &str| BUILT_INS.iter().find(|it| it.key == key);
    match *path {
        [.., "ShaderChunk", name] => {
            Some(as_published(&Chunk::named(host, name)?.into_text(sources, place)))
        }
        [.., "ShaderLib", key, "vertexShader"] => {
            of_lib(key)?.text(host, sources, Stage::Vertex, place)
        }
        [.., "ShaderLib", key, "fragmentShader"] => {
            of_lib(key)?.text(host, sources, Stage::Fragment, place)
        }
        _ => None,
    }
}

/// The warning for a `replace` that finds nothing. `class` is the material's, if that is known.
pub fn missed_search(
    host: &dyn Host,
    search: &str,
    place: Span,
    class: Option<&str>,
) -> Diagnostic {
    let release =
        host.three_revision().map_or_else(String::new, |it| format!(" in Three.js r{it}"));
    let message = match class {
        Some(class) => format!("the shader of `{class}`{release} does not have this text"),
        None => format!("no built-in material's shader{release} has this text"),
    };
    let warning = codes::PATCH_MATCHES_NOTHING.at(place, message);
    let names = host.chunk_names();
    let included = search.trim().strip_prefix("#include <").and_then(|it| it.strip_suffix('>'));
    if let Some(name) = included.filter(|name| !names.iter().any(|it| it == name)) {
        let renamed = RENAMED.iter().find(|it| it.0 == name).map(|it| it.1);
        return match renamed.or_else(|| nearest_name(name, names.iter().map(String::as_str))) {
            Some(other) => {
                warning.note(format!("there is no chunk `{name}`; did you mean `{other}`?"))
            }
            None => warning.note(format!("there is no chunk `{name}`")),
        };
    }
    if included.is_none() && chunk_texts(host).any(|chunk| chunk.as_str().contains(search)) {
        return warning.note(
            "a chunk or another material has it; chunks are included only after `onBeforeCompile`",
        );
    }
    warning
}
