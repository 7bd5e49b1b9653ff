//! A diagnostic as a person reads it, with its lines of source and its fix.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Patch, Renderer, Snippet};
use swizzle_core::{Diagnostic, FileId, Fix, Origin, Severity, SourceMap, Span};

/// Past this many bytes, as in minified text, the place is named and the lines are not shown.
const LONGEST_EXCERPT: usize = 4000;
/// Places this many lines apart or fewer share one excerpt.
const NEARBY_LINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    Off,
    /// ANSI escape sequences.
    On,
}

/// The diagnostic, followed by an empty line.
pub(crate) fn render(sources: &SourceMap, diagnostic: &Diagnostic, colors: Colors) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let defines = diagnostic.reached_with.iter().map(|defines| format!("this happens {defines}"));
    let notes = diagnostic.notes.iter().cloned().chain(defines);
    let notes = notes.chain(include_notes(sources, diagnostic.span));
    let main = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.id))
        .elements(
            excerpts(sources, diagnostic).into_iter().map(|excerpt| excerpt.annotated(sources)),
        )
        .elements(notes.map(|note| Level::NOTE.message(note)));
    let groups = match &diagnostic.fix {
        None => vec![main],
        Some(fix) => match patched(sources, fix) {
            Some(snippet) => vec![main, Level::HELP.secondary_title(&fix.title).element(snippet)],
            None => vec![main.element(Level::HELP.message(&fix.title))],
        },
    };
    let renderer = if colors == Colors::On { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&groups) + "\n\n"
}

struct Mark<'a> {
    span: Span,
    kind: AnnotationKind,
    label: Option<&'a str>,
}

/// Neighbouring lines of one file, and the marks on them.
struct Excerpt<'a> {
    file: FileId,
    span: Span,
    marks: Vec<Mark<'a>>,
}

fn excerpts<'a>(sources: &SourceMap, diagnostic: &'a Diagnostic) -> Vec<Excerpt<'a>> {
    let (own, others): (Vec<_>, Vec<_>) =
        diagnostic.labels.iter().partition(|label| label.span == diagnostic.span);
    let label = own.first().map(|label| &*label.message);
    let primary =
        Mark { span: sources.user_span(diagnostic.span), kind: AnnotationKind::Primary, label };
    let related = others.into_iter().map(|label| Mark {
        span: sources.user_span(label.span),
        kind: AnnotationKind::Context,
        label: Some(&label.message),
    });
    // What is wrong inside an engine's text is shown at the user's include, and then where it is.
    let foreign = sources
        .file_of(diagnostic.span)
        .filter(|&file| matches!(sources[file].origin, Origin::Foreign(Some(_))));
    let inside = foreign.map(|_| Mark {
        span: diagnostic.span,
        kind: AnnotationKind::Context,
        label: Some("here"),
    });
    let mut excerpts: Vec<Excerpt> = Vec::new();
    for mark in [primary].into_iter().chain(inside).chain(related) {
        let Some(file) = sources.file_of(mark.span) else { continue };
        let line = |span: Span| sources[file].line_index(span.start);
        match excerpts
            .iter_mut()
            .find(|it| it.file == file && line(it.span).abs_diff(line(mark.span)) <= NEARBY_LINES)
        {
            Some(excerpt) => {
                excerpt.span = excerpt.span.to(mark.span);
                excerpt.marks.push(mark);
            }
            None => excerpts.push(Excerpt { file, span: mark.span, marks: vec![mark] }),
        }
    }
    excerpts
}

/// The whole lines under a span.
struct Lines<'a> {
    source: &'a swizzle_core::Source,
    range: Range<usize>,
    name: &'a str,
    first: usize,
}

impl<'a> Lines<'a> {
    fn new(sources: &'a SourceMap, file: FileId, span: Span) -> Lines<'a> {
        let source = &sources[file];
        let starts = source.line_starts();
        let end = starts
            .get(source.line_index(span.end) + 1)
            .map_or(source.text.len(), |&end| end as usize);
        let (name, first) = source.presumed_line(span.start);
        Lines {
            source,
            range: starts[source.line_index(span.start)] as usize..end,
            name,
            first: first as usize,
        }
    }

    fn snippet<T: Clone>(&self) -> Option<Snippet<'a, T>> {
        let text = self
            .source
            .text
            .get(self.range.clone())
            .filter(|text| text.len() <= LONGEST_EXCERPT)?;
        Some(Snippet::source(text).line_start(self.first).path(self.name))
    }

    fn local(&self, span: Span) -> Range<usize> {
        let range = self.source.range(span);
        range.start - self.range.start..range.end.max(range.start) - self.range.start
    }
}

impl<'a> Excerpt<'a> {
    fn annotated(self, sources: &'a SourceMap) -> Element<'a> {
        let lines = Lines::new(sources, self.file, self.span);
        match lines.snippet() {
            Some(snippet) => snippet
                .annotations(
                    self.marks
                        .iter()
                        .map(|mark| mark.kind.span(lines.local(mark.span)).label(mark.label)),
                )
                .into(),
            None => {
                let column = lines.source.physical_location(self.span.start).column as usize;
                annotate_snippets::Origin::path(lines.name)
                    .line(lines.first)
                    .char_column(column)
                    .into()
            }
        }
    }
}

/// The lines as the fix leaves them, if it edits one short stretch of the user's text.
fn patched<'a>(sources: &'a SourceMap, fix: &'a Fix) -> Option<Snippet<'a, Patch<'a>>> {
    let spans = fix
        .edits
        .iter()
        .map(|edit| sources.editable_span(edit.span))
        .collect::<Option<Vec<_>>>()?;
    let whole = spans.iter().copied().reduce(Span::to)?;
    let file = sources.file_of(whole).filter(|&file| sources[file].span().contains(whole))?;
    let lines = Lines::new(sources, file, whole);
    let patches =
        spans.iter().zip(&fix.edits).map(|(&span, edit)| Patch::new(lines.local(span), &edit.text));
    Some(lines.snippet()?.patches(patches))
}

/// The innermost includes that lead to `span`.
fn include_notes(sources: &SourceMap, span: Span) -> impl Iterator<Item = String> {
    sources
        .include_chain(span)
        .skip(1)
        .take(4)
        .filter_map(|span| sources.location(span))
        .map(|at| format!("included from {}:{}", at.name, at.line))
}
