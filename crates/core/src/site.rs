//! A place in a file, which means the same in every compilation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::path::Path;

use crate::{SourceFile, SourceMap, Span};

/// Some bytes of a file. It prints as `name:line`.
#[derive(Clone, Debug)]
pub struct Site {
    pub file: SourceFile,
    pub range: Range<usize>,
}

impl Site {
    pub fn new(file: &SourceFile, range: Range<usize>) -> Site {
        Site { file: file.clone(), range }
    }

    /// The place in the user's files that stands for `span`, if there is one.
    pub fn of(sources: &SourceMap, span: Span) -> Option<Site> {
        let span = sources.user_span(span);
        let source = &sources[sources.file_of(span)?];
        Some(Site { file: source.file()?, range: source.range(span) })
    }

    pub fn first_line(&self) -> &str {
        self.text().split(['\n', '\r']).next().unwrap_or_default()
    }

    pub fn real_path(&self) -> &Path {
        &self.file.path.real
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The line on which it starts, from 1, whatever `#line` says.
    pub fn line(&self) -> usize {
        let starts = crate::source::line_starts(&self.file.text);
        starts.take_while(|&start| start <= self.range.start).count()
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Site) -> bool {
        self.range == other.range && self.real_path() == other.real_path()
    }
}

impl Eq for Site {}

impl Hash for Site {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.real_path().as_os_str(), &self.range).hash(state);
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.path.spelled.display(), self.line())
    }
}
