//! A diagnostic in terms of files, lines and columns, which outlives its sources.

use std::fmt;

use serde::Serialize;
use swizzle_core::{Diagnostic, Fix, Severity, SourceMap, Span};

use crate::Analysis;

/// This is an item of `--format json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub place: Place,
    #[serde(serialize_with = "serialize_severity")]
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Suggestion>,
    /// The defines that lead to it, where only some variants of the shader have it: "with A=2".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached_with: Option<String>,
}

fn serialize_severity<S: serde::Serializer>(
    severity: &Severity,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(severity.name())
}

/// Lines and columns count from 1, and columns count characters. The end is just past the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Related {
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Suggestion {
    pub title: String,
    /// Whether `check --fix` applies it.
    pub keeps_meaning: bool,
    /// Their places are those in the file, whatever `#line` says.
    pub edits: Vec<TextEdit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct TextEdit {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

impl Place {
    /// Where the user is told that `span` is: in their own file, and by `#line`.
    pub fn of(sources: &SourceMap, span: Span) -> Option<Place> {
        let span = sources.user_span(span);
        let physical = Place::physical(sources, span)?;
        let (file, line) = sources[sources.file_of(span)?].presumed_line(span.start);
        let end_line = line.saturating_add(physical.end_line - physical.line);
        Some(Place { file: file.to_owned(), line, end_line, ..physical })
    }

    fn physical(sources: &SourceMap, span: Span) -> Option<Place> {
        let source = &sources[sources.file_of(span)?];
        let (start, end) = (
            source.physical_location(span.start),
            source.physical_location(span.end.max(span.start)),
        );
        Some(Place {
            file: start.name.to_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        })
    }
}

impl Finding {
    pub fn new(analysis: &Analysis, diagnostic: &Diagnostic) -> Finding {
        let sources = &analysis.sources;
        let whole_file = || {
            let file = analysis.roots.first().map_or("", |&root| &sources[root].name).to_owned();
            Place { file, line: 1, column: 1, end_line: 1, end_column: 1 }
        };
        let related =
            diagnostic.labels.iter().filter(|label| label.span != diagnostic.span).filter_map(
                |label| {
                    Some(Related {
                        place: Place::of(sources, label.span)?,
                        message: label.message.clone(),
                    })
                },
            );
        Finding {
            place: Place::of(sources, diagnostic.span).unwrap_or_else(whole_file),
            severity: diagnostic.severity,
            code: diagnostic.code.id,
            message: diagnostic.message.clone(),
            notes: diagnostic.notes.clone(),
            related: related.collect(),
            fix: diagnostic.fix.as_ref().and_then(|fix| Suggestion::new(sources, fix)),
            reached_with: diagnostic.reached_with.as_deref().map(str::to_owned),
        }
    }
}

impl Suggestion {
    fn new(sources: &SourceMap, fix: &Fix) -> Option<Suggestion> {
        let edits = fix.edits.iter().map(|edit| {
            Some(TextEdit {
                place: Place::physical(sources, sources.editable_span(edit.span)?)?,
                text: edit.text.clone(),
            })
        });
        Some(Suggestion {
            title: fix.title.clone(),
            keeps_meaning: fix.keeps_meaning,
            edits: edits.collect::<Option<_>>()?,
        })
    }
}

/// One line, as `--format short` prints it.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { place: Place { file, line, column, .. }, severity, code, message, .. } = self;
        write!(f, "{file}:{line}:{column}: {severity}: {}", message.replace(['\n', '\r'], " "))?;
        if let Some(defines) = &self.reached_with {
            write!(f, " ({})", defines.replace(['\n', '\r'], " "))?;
        }
        if let Some(fix) = &self.fix {
            write!(f, "; {}", fix.title.replace(['\n', '\r'], " "))?;
        }
        write!(f, " [{code}]")
    }
}
