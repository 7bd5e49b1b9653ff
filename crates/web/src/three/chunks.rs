//! Finds the chunks of the installed release.

use std::ops::Range;

use swizzle_core::word::is_word_byte;
use swizzle_core::{Origin, SourceFile, SourceMap, Span};

use super::release;
use crate::Host;
use crate::text::Text;

/// A file of Three.js, and where in it the inside of a template literal is.
pub struct Chunk {
    file: SourceFile,
    range: Range<usize>,
}

impl Chunk {
    /// Also under a name that the release still maps to its successor.
    pub fn find(host: &dyn Host, name: &str) -> Option<Chunk> {
        Chunk::named(host, name).or_else(|| Chunk::named(host, &release::successor_of(host, name)?))
    }

    pub fn named(host: &dyn Host, name: &str) -> Option<Chunk> {
        if !name.bytes().all(is_word_byte) {
            return None;
        }
        let file =
            |folder: &str, name: &str| host.three_file(&format!("shaders/{folder}/{name}.glsl.js"));
        let whole_shader = || match name.rsplit_once('_')? {
            (material, "vert") => Some((file("ShaderLib", material)?, "const vertex")),
            (material, "frag") => Some((file("ShaderLib", material)?, "const fragment")),
            _ => None,
        };
        let alone = |folder| file(folder, name).map(|file| (file, "export"));
        let (file, export) =
            alone("ShaderChunk").or_else(whole_shader).or_else(|| alone("ShaderLib"))?;
        let after =
            |from: usize, mark: &str| Some(from + file.text[from..].find(mark)? + mark.len());
        let start = after(after(0, export)?, "`")?;
        let range = start..after(start, "`")? - 1;
        Some(Chunk { file, range })
    }

    pub fn as_str(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// What is found in it is shown at `place`.
    pub fn into_text(self, sources: &mut SourceMap, place: Span) -> Text {
        let file = sources.add_file(self.file, Origin::Foreign(Some(place)));
        Text::of(&sources[file]).part(self.range)
    }
}

/// The text of every chunk and every built-in material.
pub fn chunk_texts(host: &dyn Host) -> impl Iterator<Item = Chunk> {
    let shaders = super::BUILT_INS
        .iter()
        .flat_map(|it| it.chunks)
        .flat_map(|it| [format!("{it}_vert"), format!("{it}_frag")]);
    shaders.chain(host.chunk_names()).filter_map(|name| Chunk::named(host, &name))
}
