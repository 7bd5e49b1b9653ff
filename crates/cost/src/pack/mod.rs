//! Plans the edits that join small varyings and close the holes in blocks.
//!
//! Whatever can't be shown to be safe is left alone, with the reason.

mod blocks;
mod members;
mod partners;
mod ports;
mod uses;
mod varyings;
mod view_shapes;
mod views;

use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Serialize;
use swizzle_core::{Diagnostic, Edit, FileId, FilePath, Origin, Site, Span};
use swizzle_glsl::Target;
use uses::Uses;

use crate::{Mention, Shader, SkippedText, Slots, TextHolders};

/// One shader of the project. Its module has an index.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub shader: Shader<'a>,
    /// The user's file that is, or holds, the shader. No other file is edited for it.
    pub file: FileId,
    /// The text that was compiled: `file` itself, or one that was pieced together.
    pub text: FileId,
    pub state: UnitState,
    /// What other configurations of it may read. Unless it is whole, that is all of its text.
    pub skipped: &'a SkippedText,
}

/// Whether a shader may be changed. One that may not is still a reader of what the others share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitState {
    Editable,
    /// A script or the build fills in a part of it.
    PartlyUnknown,
    HasErrors,
    /// It is in the project, and not among the files that the user named.
    NotNamed,
}

/// What the rest of the project has to say against a change. Each answer is a reason that names
/// the place which stands in the way.
pub trait Readers {
    /// Against changing the interface of a shader in this file, which others include or import.
    /// `root` is the file that it was compiled for: that file, or a script that imports it.
    fn against_interface_of(&self, file: &FilePath, root: &FilePath) -> Option<String>;
    /// Against changing an included file for the sake of the shaders in the files at `includers`.
    fn against_changing_include(
        &self,
        file: &FilePath,
        includers: &FxHashSet<&Path>,
    ) -> Option<String>;
    /// Against moving what a shader in this file has at a location.
    fn against_moving_location(&self, file: &FilePath, location: u32) -> Option<String>;
    /// Against taking away a varying of this name.
    fn against_removing_varying(&self, name: &str) -> Option<String>;
    /// Against moving the members of a block of this name.
    fn against_moving_block(&self, name: &str) -> Option<String>;
    /// Against taking away the name of a block's member.
    fn against_removing_member(&self, block: &str, name: &str) -> Option<String>;
    /// Against changing this text, which a script may be looking for.
    fn against_editing(&self, text: &Site) -> Option<String>;
    /// Where the host's code and the scripts name this file.
    fn host_mentions_of(&self, file: &FilePath) -> Vec<Site>;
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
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
    /// Where the two stages declare a varying with lanes to spare, joined or not.
    #[serde(skip)]
    pub small_varyings: Vec<Site>,
    #[serde(skip)]
    target: Target,
}

impl PackedVaryings {
    /// The lint at `span`, with what this packing saves.
    pub fn advice(&self, span: Span) -> Diagnostic {
        crate::lints::packable_varyings(span, self.before, self.after, self.target)
    }
}

#[derive(Debug, Serialize)]
pub struct PackedBlock {
    pub name: String,
    /// Everywhere that it is declared.
    pub places: Vec<Place>,
    #[serde(skip)]
    pub sites: Vec<Site>,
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

/// `units` are all the shaders of the project, and `programs` the sets of them that run together,
/// each in pipeline order.
pub fn plan(
    units: &[Unit],
    programs: &[Vec<usize>],
    readers: &dyn Readers,
    options: Options,
) -> Plan {
    let mut plan = Plan::default();
    let mut holders = TextHolders::default();
    for (position, unit) in units.iter().enumerate() {
        holders.add(position, unit.shader.sources, unit.text);
    }
    let uses: Vec<_> = (0..units.len()).map(|it| Uses::new(units, it, &holders, readers)).collect();
    varyings::plan(&uses, programs, readers, &mut plan);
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
        self.path().and_then(|path| path.real.parent()).unwrap_or(Path::new(""))
    }

    fn path(&self) -> Option<&'a FilePath> {
        self.shader.sources[self.file].path.as_deref()
    }

    fn objection_to_changing_interface(&self, readers: &dyn Readers) -> Option<Refusal> {
        let file = self.path()?;
        let mut sources = self.shader.sources.iter().map(|(_, source)| source);
        let root = sources.find(|source| matches!(source.origin, Origin::Root));
        readers.against_interface_of(file, root.and_then(|it| it.path.as_deref()).unwrap_or(file))
    }

    fn mention(&self, span: Span) -> Mention {
        Mention::of(self.shader.sources, span)
    }

    /// Whether the user asked for it to be packed, and it has no errors to mend first.
    fn is_asked_for(&self) -> bool {
        matches!(self.state, UnitState::Editable | UnitState::PartlyUnknown)
    }

    /// The user's file that has the text at `span`, byte for byte.
    fn file_with(&self, span: Span) -> Option<FileId> {
        self.shader.sources.file_of(self.shader.sources.editable_span(span)?)
    }

    /// Refuses text that is not in this shader's own file or in `shared`. `verb` says what is there.
    fn require_own(&self, span: Span, shared: Option<FileId>, verb: &str) -> Result<(), Refusal> {
        match self.file_with(span) {
            Some(file) if file == self.file || Some(file) == shared => Ok(()),
            Some(_) => Err(format!(
                "it is {verb} in the include {}, which other shaders may share",
                self.mention(span)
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
