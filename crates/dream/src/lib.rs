//! The DreamShader front end: both syntaxes to Unreal material graphs, without Unreal.
//!
//! ```
//! use swizzle_core::{MemoryIncluder, Origin, SourceMap};
//! use swizzle_dream::{Options, compile};
//!
//! let text = "export void M_Red(inout material m) { m.BaseColor = float3(0, 0, 1).zyx; }";
//! let mut sources = SourceMap::default();
//! let file = sources.add("M_Red.dss", text, Origin::Root);
//! let output = compile(&mut sources, file, &Options::default(), &MemoryIncluder::default());
//! assert_eq!(output.assets[0].graph.nodes.len(), 1);
//! ```

mod asset_path;
mod bind;
pub mod codes;
mod syntax;
mod types;

use std::sync::LazyLock;

use swizzle_core::index::Index;
use swizzle_core::{Diagnostic, FileId, Includer, Selector, SourceMap, Span};
use swizzle_graph::catalog::Catalog;
use swizzle_graph::{Asset, ShuffleCost};

pub use bind::built_in_names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// `.dss`
    Source,
    /// `.dsm` or `.dsf`
    Legacy,
    /// `.dsh`, in either syntax or both.
    Header,
    /// `.dsi`
    Instance,
    /// `.dsp`
    Pipeline,
}

impl FileKind {
    /// By the extension of `path`, in any case.
    pub fn of(path: &str) -> Option<FileKind> {
        Some(match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "dss" => FileKind::Source,
            "dsm" | "dsf" => FileKind::Legacy,
            "dsh" => FileKind::Header,
            "dsi" => FileKind::Instance,
            "dsp" => FileKind::Pipeline,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub kind: FileKind,
    /// What `#if` can test. A name without a value has an empty one.
    pub defines: &'a [(String, String)],
    pub catalog: &'a Catalog,
    /// The content folder that a `.dss` builds its assets in.
    pub folder: &'a str,
    /// Whether to fill [`Output::swizzles`].
    pub measures_swizzles: bool,
    /// Asks for [`Output::index`], with the cursor at this offset.
    pub cursor: Option<u32>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        static STOCK: LazyLock<Catalog> = LazyLock::new(Catalog::default);
        Options {
            kind: FileKind::Source,
            defines: &[],
            catalog: &STOCK,
            folder: "/Game",
            measures_swizzles: false,
            cursor: None,
        }
    }
}

/// A swizzle in the source, or a value that 1.x cuts to its leading lanes.
#[derive(Clone, Copy, Debug)]
pub struct SwizzleUse {
    /// The letters, or the value that is cut.
    pub span: Span,
    pub selector: Selector,
    pub cost: ShuffleCost,
}

#[derive(Debug, Default)]
pub struct Output {
    /// In the order of the source. None if there is an error. Each graph is the default one;
    /// [`Graph::optimized`](swizzle_graph::Graph::optimized) gives the one of `-O`.
    pub assets: Vec<Asset>,
    pub diagnostics: Vec<Diagnostic>,
    /// In the order of the source, each once.
    pub swizzles: Vec<SwizzleUse>,
    pub index: Option<Index>,
    /// The text that `#if` skipped, in every file that was read: each branch from the line after
    /// its directive to the `#` that ends it.
    pub inactive: Vec<Span>,
}

/// Checks `root` and builds its assets. The headers that it imports are added to `sources`.
pub fn compile(
    sources: &mut SourceMap,
    root: FileId,
    options: &Options,
    includer: &dyn Includer,
) -> Output {
    let mut diagnostics = Vec::new();
    let tree = syntax::load(sources, root, options, includer, &mut diagnostics);
    let mut output = bind::bind(&tree, sources, root, options, &diagnostics);
    if output.diagnostics.iter().any(Diagnostic::is_error) {
        output.assets.clear();
    }
    output.inactive = tree.inactive;
    output.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    output.swizzles.sort_by_key(|swizzle| swizzle.span);
    output.swizzles.dedup_by_key(|swizzle| swizzle.span);
    output
}
