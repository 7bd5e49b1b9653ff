//! What vectors cost in a typed GLSL module, and how to remove it.

pub mod block;
pub mod codes;
mod holders;
pub mod host;
mod lints;
mod mention;
pub mod pack;
mod skipped;
mod slots;
mod stability;

pub use holders::TextHolders;
pub use lints::{free_swizzles, lints};
pub use mention::{Mention, SitePrinter};
pub use skipped::SkippedText;
pub use slots::Slots;
pub use stability::review_fixes;
use swizzle_core::raw::{self, RawKind};
use swizzle_core::{Origin, SourceMap, Span};
use swizzle_glsl::{MacroUse, Module, Storage};

/// A checked shader with the texts that it was compiled from.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub module: &'a Module,
    pub sources: &'a SourceMap,
}

impl<'a> Shader<'a> {
    fn text(&self, span: Span) -> &'a str {
        self.sources.text(span)
    }

    /// Whether `span` is in the user's text, and not in what an engine adds to it.
    pub fn is_users(&self, span: Span) -> bool {
        self.sources
            .file_of(span)
            .is_some_and(|file| !matches!(self.sources[file].origin, Origin::Foreign(_)))
            && self.sources.editable_span(Span::at(span.start)).is_some()
    }

    /// Whether its `main` is in an engine's own text, which the user's script patches.
    pub fn is_patched(&self) -> bool {
        self.module.main.is_some_and(|main| {
            let mut texts = self.sources.origin_files(self.module[main].span);
            texts.any(|text| matches!(self.sources[text].origin, Origin::Foreign(_)))
        })
    }

    /// Whether an engine makes it a part of a shader of its own, which may use any of its varyings.
    /// Such an engine has the `main`, or declares plain globals for the user's `main` to set.
    pub fn is_part_of_engines_shader(&self) -> bool {
        let is_in_prefix = |span: Span| {
            let mut texts = self.sources.origin_files(span);
            texts.any(|text| matches!(self.sources[text].origin, Origin::Foreign(None)))
        };
        let mut globals = self.module.declared(Storage::Private);
        self.is_patched()
            || self.module.main.is_none() && self.module.language.target.is_webgl()
            || globals.any(|id| is_in_prefix(self.module[id].span))
    }

    /// The varyings on one side of it, without those of an engine's text that it patches.
    pub fn own_slots(&self, storage: Storage) -> Option<Slots> {
        let is_patched = self.is_patched();
        Slots::of_some(self.module, storage, |id| {
            !is_patched || self.is_users(self.module[id].span)
        })
    }

    /// Whether the text at `span` is all that there is to it, so that an edit does what it seems to.
    fn is_plain(&self, span: Span) -> bool {
        self.module.preprocessing.macro_use_in(span).is_none()
            && self.sources.editable_span(span).is_some()
    }

    /// Whether a macro is used in `span`, other than `varying`, which engines define as `in` or `out`.
    fn uses_own_macro(&self, span: Span) -> bool {
        let uses = &self.module.preprocessing;
        let rest = |used: &MacroUse| {
            uses.macro_use_in(Span::new(used.span.end, span.end.max(used.span.end)))
        };
        uses.macro_use_in(span)
            .is_some_and(|used| &self.module[used.name] != "varying" || rest(used).is_some())
    }

    /// Whether an `#if` has a say in `span`, or in an include that leads to it.
    fn is_conditional(&self, span: Span) -> bool {
        let conditionals = &self.module.preprocessing.conditionals;
        let mut places = self.sources.include_chain(span).skip(1).chain([span]);
        places.any(|place| conditionals.iter().any(|it| it.contains(place)))
    }

    /// The `.xy` that ends `span`, if it is written just so and has `width` letters.
    fn selector_span(&self, span: Span, width: u8) -> Option<Span> {
        let selector = Span::new(span.end.checked_sub(u32::from(width) + 1)?, span.end);
        (self.is_plain(selector) && self.text(selector).starts_with('.')).then_some(selector)
    }
}

/// Whether `text` has a comment or a directive, which an edit that replaces it would lose.
fn has_comment(text: &str) -> bool {
    raw::tokens(text).any(|token| token.kind == RawKind::Comment || token.text == "#")
}
