//! Text that one analysis has compiled more than once, and that may mean something else each time:
//! an include of two stages, a header that serves as a template, a string of two materials.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Site, Span};
use swizzle_cost::TextHolders;
use swizzle_glsl::Type;

use crate::{Analysis, Shader};

/// The real path of a file, and the start and the end of an expression in it.
type TextKey<'a> = (&'a OsStr, usize, usize);

/// What the compilations of one expression have made of it.
struct Compilations {
    /// The type that it had first, if that is a scalar or a vector.
    ty: Option<Type>,
    /// The positions of the shaders that have it.
    shaders: Vec<usize>,
    /// A shader in which it has another type.
    dissenter: Option<usize>,
}

pub(super) struct Copies<'a> {
    analysis: &'a Analysis,
    expressions: BTreeMap<TextKey<'a>, Compilations>,
    /// The positions of the shaders that include each file, by its real path.
    includers: FxHashMap<&'a OsStr, Vec<usize>>,
    holders: &'a TextHolders,
}

fn text_key(analysis: &Analysis, span: Span) -> Option<TextKey<'_>> {
    let span = analysis.sources.editable_span(span)?;
    let source = &analysis.sources[analysis.sources.file_of(span)?];
    let range = source.range(span);
    Some((source.path.as_ref()?.real.as_os_str(), range.start, range.end))
}

/// The real paths of the files that `shader` includes, as often as it does.
pub(super) fn included_files<'a>(
    analysis: &'a Analysis,
    shader: &'a Shader,
) -> impl Iterator<Item = &'a OsStr> {
    let includes = shader.module.preprocessing.includes.iter();
    includes.filter_map(|&(_, file)| Some(analysis.sources[file].path.as_ref()?.real.as_os_str()))
}

impl<'a> Copies<'a> {
    pub fn of(analysis: &'a Analysis, holders: &'a TextHolders) -> Copies<'a> {
        let (expressions, includers) = Default::default();
        let mut copies = Copies { analysis, expressions, includers, holders };
        let mut has_repeats = analysis.shaders.len() > 1;
        for (position, shader) in analysis.shaders.iter().enumerate() {
            has_repeats |= shader.text != shader.file;
            for file in included_files(analysis, shader) {
                let includers = copies.includers.entry(file).or_default();
                has_repeats |= !includers.is_empty();
                includers.push(position);
            }
        }
        if has_repeats {
            for position in 0..analysis.shaders.len() {
                copies.add_expressions(position);
            }
        }
        copies
    }

    fn add_expressions(&mut self, position: usize) {
        let mut seen = FxHashSet::default();
        for (_, expression) in self.analysis.shaders[position].module.expressions.iter() {
            // A conversion has the span of its operand, which comes first.
            if !seen.insert(expression.span) {
                continue;
            }
            let Some(key) = text_key(self.analysis, expression.span) else { continue };
            // Other types are numbered within their module.
            let ty = expression.ty.width().and(Some(expression.ty));
            let first = || Compilations { ty, shaders: Vec::new(), dissenter: None };
            let known = self.expressions.entry(key).or_insert_with(first);
            known.shaders.push(position);
            if known.ty != ty {
                known.dissenter.get_or_insert(position);
            }
        }
    }

    /// Why a fix can't take the types in `expression` for granted.
    pub fn objection_to_relying_on(&self, expression: &Site) -> Option<String> {
        let (file, range) = (expression.real_path().as_os_str(), &expression.range);
        let name = |shader: usize| {
            let text = self.analysis.sources[self.analysis.shaders[shader].text].span();
            swizzle_cost::Mention::of(&self.analysis.sources, text)
        };
        let mut parts = self.expressions.range((file, range.start, 0)..(file, range.end, 0));
        parts.find_map(|(_, Compilations { shaders, dissenter, .. })| {
            if let Some(dissenter) = *dissenter {
                let (first, second) = (name(shaders[0]), name(dissenter));
                return Some(format!("it has one type in {first}, and another in {second}"));
            }
            let includers = self.includers.get(file).into_iter().flatten().copied();
            let lacking =
                includers.chain(self.holders.of(expression)).find(|it| !shaders.contains(it))?;
            Some(format!("{} has this text under defines that were not compiled", name(lacking)))
        })
    }
}
