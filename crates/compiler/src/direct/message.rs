//! A diagnostic in one line, as glslc and glslang print theirs.

use swizzle_core::{Code, Diagnostic, Severity};
use swizzle_glsl::codes;

use crate::{Analysis, Finding, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub code: &'static Code,
    pub severity: Severity,
    pub place: Place,
    /// Without line breaks.
    pub text: String,
}

impl Message {
    pub(super) fn new(analysis: &Analysis, diagnostic: &Diagnostic) -> Message {
        let Finding { mut place, severity, message, fix, notes, .. } =
            Finding::new(analysis, diagnostic);
        let span = analysis.sources.user_span(diagnostic.span);
        let source = analysis.sources.file_of(span).map(|file| &analysis.sources[file]);
        if let Some(number) = source.and_then(|it| it.presumed_number(span.start)) {
            place.file = number.to_string();
        }
        let code = diagnostic.code;
        // Build scripts look for these words to learn what the compiler has.
        let text = if [&codes::UNSUPPORTED_EXTENSION, &codes::IGNORED_EXTENSION].contains(&code) {
            let name = analysis.sources.text(diagnostic.span);
            format!("'#extension' : extension not supported: {name}")
        } else if *code == codes::ERROR_DIRECTIVE {
            format!("'#error' : {message}")
        } else if let Some(fix) = fix {
            format!("{message}; {}", fix.title)
        } else if let (true, Some(remedy)) = (*code == codes::NEEDS_VERSION, notes.first()) {
            format!("{message}; {remedy}")
        } else {
            message
        };
        Message { code, severity, place, text: text.replace(['\n', '\r'], " ") }
    }

    /// Whether glslang finds the fault only when it links: a function is missing.
    pub fn is_about_linking(&self) -> bool {
        [&codes::BAD_MAIN, &codes::MISSING_BODY].contains(&self.code)
    }

    /// `a.frag:3: error: …`, with its line break.
    pub fn as_glslc(&self) -> String {
        let Message { place: Place { file, line, .. }, severity, text, .. } = self;
        format!("{file}:{line}: {severity}: {text}\n")
    }

    /// `ERROR: a.frag:3: …`, with its line break.
    pub fn as_glslang(&self, shows_column: bool) -> String {
        let Message { place: Place { file, line, column, .. }, severity, text, .. } = self;
        let column = if shows_column { format!(":{column}") } else { String::new() };
        format!("{}: {file}:{line}{column}: {text}\n", severity.name().to_uppercase())
    }
}
