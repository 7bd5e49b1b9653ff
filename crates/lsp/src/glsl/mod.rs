//! A checked GLSL module, put in the terms that the DreamShader front end records for itself.

mod blocks;
mod cursor;
mod names;
mod reach;

use swizzle_compiler::{Analysis, Shader};
use swizzle_core::index::{Completion, Index};
use swizzle_core::{Origin, Span};

use crate::places::{copy_in, original};
pub use blocks::placed_members;
pub use names::comment_above;
pub use reach::reach_of;

/// The shader that the cursor is in, and the cursor's offset in the text that was compiled.
fn shader_at(analysis: &Analysis, cursor: u32) -> Option<(&Shader, u32)> {
    let (sources, shaders) = (&analysis.sources, &analysis.shaders);
    let copied =
        shaders.iter().find_map(|shader| Some((shader, copy_in(sources, shader.text, cursor)?)));
    let is_included =
        matches!(sources[sources.file_of(Span::at(cursor))?].origin, Origin::Included(_));
    copied.or(shaders.first().filter(|_| is_included).map(|shader| (shader, cursor)))
}

pub fn index(analysis: &Analysis, cursor: u32) -> Index {
    let (sources, mut index) = (&analysis.sources, Index::at(cursor));
    for shader in &analysis.shaders {
        names::add(&shader.module, sources, &mut index);
    }
    if let Some((shader, offset)) = shader_at(analysis, cursor)
        && let Some(file) = sources.file_of(Span::at(offset))
    {
        let at =
            cursor::Cursor { module: &shader.module, sources, offset, text: sources[file].span() };
        (index.hover, index.choices, index.call) = (at.hover(), at.choices(), at.call());
    }
    index.references.extend(sources.iter().filter_map(|(_, source)| match source.origin {
        Origin::Foreign(Some(include)) => Some((include, Span::at(source.span().start))),
        // A bundler's include, which the preprocessor has not seen.
        Origin::Included(include) if sources.text(include).trim_start().starts_with('#') => {
            let is_derived = |it: &Shader| it.text != it.file;
            analysis
                .shaders
                .iter()
                .any(is_derived)
                .then_some((include, Span::at(source.span().start)))
        }
        _ => None,
    }));
    let definitions = index
        .definitions
        .iter_mut()
        .flat_map(|d| [&mut d.span, &mut d.extent].into_iter().chain(&mut d.scope));
    let references = index.references.iter_mut().flat_map(|(name, target)| [name, target]);
    let spans =
        definitions.chain(references).chain(index.hover.iter_mut().map(|hover| &mut hover.span));
    spans.for_each(|span: &mut Span| *span = original(sources, *span));
    index.finish();
    index
}

pub fn names_in_scope(analysis: &Analysis, cursor: u32) -> Vec<Completion> {
    let found = shader_at(analysis, cursor);
    found
        .map(|(shader, offset)| names::in_scope(shader, &analysis.sources, offset))
        .unwrap_or_default()
}
