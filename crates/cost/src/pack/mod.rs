//! Plans the edits that join small varyings and close the holes in blocks.
//!
//! Whatever can't be shown to be safe is left alone, with the reason.

mod blocks;
mod members;
mod uses;
mod varyings;

use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Serialize;
use swizzle_core::{Edit, FileId, Span};
use uses::Uses;

use crate::{Shader, Slots};

/// One shader of the run. It has no errors, and its module has an index.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub shader: Shader<'a>,
    /// The user's file that is, or holds, the shader. No other file is edited for it.
    pub file: FileId,
    /// Whether all of its text is known.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to make one `vec4` of a `vec3` and a scalar.
    pub fuse: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Plan {
    /// Each with the position of the unit whose sources it is in.
    #[serde(skip)]
    pub edits: Vec<(usize, Edit)>,
    pub varyings: Vec<PackedVaryings>,
    pub blocks: Vec<PackedBlock>,
    pub left_alone: Vec<LeftAlone>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

/// The varyings of one program.
#[derive(Debug, Serialize)]
pub struct PackedVaryings {
    #[serde(flatten)]
    pub place: Place,
    pub before: Slots,
    pub after: Slots,
    /// Each old name, and what stands for it now.
    pub moved: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
pub struct PackedBlock {
    pub name: String,
    /// Everywhere that it is declared.
    pub places: Vec<Place>,
    pub old_size: u32,
    pub new_size: u32,
    /// In the new order.
    pub members: Vec<MovedMember>,
}

#[derive(Debug, Serialize)]
pub struct MovedMember {
    pub name: String,
    pub old_offset: u32,
    pub new_offset: u32,
    /// The lanes that hold it now, if it was fused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct LeftAlone {
    #[serde(flatten)]
    pub place: Place,
    pub name: String,
    pub reason: String,
}

/// Why something is left alone.
type Refusal = String;

/// `programs` are the sets of `units` that run together and link, each in pipeline order.
pub fn plan(units: &[Unit], programs: &[Vec<usize>], options: Options) -> Plan {
    let mut plan = Plan::default();
    let uses: Vec<_> = units.iter().copied().map(Uses::new).collect();
    varyings::plan(&uses, programs, &mut plan);
    blocks::plan(&uses, programs, options, &mut plan);
    plan.left_alone.dedup();
    plan
}

impl<'a> Unit<'a> {
    fn place(&self, span: Span) -> Place {
        let sources = self.shader.sources;
        let span = sources.user_span(span);
        let at = sources[sources.file_of(span).unwrap_or(self.file)].physical_location(span.start);
        Place { file: at.name.to_owned(), line: at.line }
    }

    fn folder(&self) -> &'a Path {
        Path::new(&*self.shader.sources[self.file].name).parent().unwrap_or(Path::new(""))
    }

    /// Refuses text that is not in this shader's own file, byte for byte. `verb` says what is there.
    fn require_own(&self, span: Span, verb: &str) -> Result<(), Refusal> {
        let sources = self.shader.sources;
        match sources.editable_span(span).and_then(|span| sources.file_of(span)) {
            Some(file) if file == self.file => Ok(()),
            Some(file) => Err(format!(
                "it is {verb} in the include {}, which other shaders may share",
                sources[file].name
            )),
            None => Err(format!("it is {verb} in text that the engine or a script puts together")),
        }
    }
}

/// A name that joins `parts`, and is free in all of `shaders` and not yet `taken`.
fn fresh_name(shaders: &[&Uses], parts: &[&str], taken: &mut FxHashSet<String>) -> String {
    let words = parts.iter().flat_map(|part| part.split('_')).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("_");
    let stem = if stem.starts_with(|c: char| c.is_ascii_alphabetic())
        && !stem.starts_with("gl_")
        && !stem.starts_with("GL_")
    {
        stem
    } else {
        format!("packed{stem}")
    };
    let is_free =
        |name: &String| shaders.iter().all(|it| it.is_free(name)) && taken.insert(name.clone());
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or(stem)
}
