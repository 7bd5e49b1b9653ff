//! What the compiler has to say about its input.

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// How a kind of diagnostic is treated when the user has said nothing about it.
/// All but `Error` can be allowed, warned about or denied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Error,
    Warning,
    Info,
    /// Off until it, or the group `cost`, is asked for.
    Cost,
    /// Off until it, or the group `style`, is asked for.
    Style,
}

/// A kind of diagnostic. Declare them with [`codes!`](crate::codes).
#[derive(Debug)]
pub struct Code {
    /// What users type and tools match: `DSH4230`, `swizzle-out-of-range`.
    pub id: &'static str,
    pub policy: Policy,
    #[doc(hidden)]
    pub doc: &'static str,
}

impl Code {
    /// The manual entry, in Markdown. Its first paragraph is a one-sentence summary.
    pub fn explanation(&self) -> String {
        let lines = self.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The first paragraph of the explanation, on one line.
    pub fn summary(&self) -> String {
        self.doc
            .lines()
            .map(str::trim)
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Starts a diagnostic of this kind.
    #[cold]
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        let severity = match self.policy {
            Policy::Error => Severity::Error,
            Policy::Warning | Policy::Cost | Policy::Style => Severity::Warning,
            Policy::Info => Severity::Info,
        };
        Diagnostic {
            code: self,
            severity,
            span,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            fix: None,
            reached_with: None,
        }
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Code) -> bool {
        self.id == other.id
    }
}

impl Eq for Code {}

/// Declares a [`Code`] for each entry, with its doc comment as the explanation,
/// and `ALL`, which lists them.
///
/// ```
/// swizzle_core::codes! {
///     /// A swizzle names a lane that the vector lacks.
///     OUT_OF_RANGE = Error "swizzle-out-of-range";
/// }
/// assert_eq!(ALL[0].explanation(), "A swizzle names a lane that the vector lacks.");
/// ```
#[macro_export]
macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $name:ident = $policy:ident $id:literal;)*) => {
        $(
            $(#[doc = $doc])+
            pub static $name: $crate::Code = $crate::Code {
                id: $id,
                policy: $crate::Policy::$policy,
                doc: concat!($($doc, "\n"),+),
            };
        )*
        /// Every code that this module declares.
        pub static ALL: &[&$crate::Code] = &[$(&$name),*];
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// Other places that bear on it. One with the diagnostic's own span captions that span.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
    /// The defines that lead to it, where only some variants of the shader have it: "with A=2".
    pub reached_with: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// Edits that answer a diagnostic, to be applied all together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What to do, as an instruction: "write `.xy`".
    pub title: String,
    pub edits: Vec<Edit>,
    /// Whether the program means the same afterwards. Only such fixes are applied unasked.
    pub keeps_meaning: bool,
    /// The expression whose type it takes for granted, or [`Span::NONE`].
    pub relies_on: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Points at a related place, unless it is not written anywhere.
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        if !span.is_none() {
            self.labels.push(Label { span, message: message.into() });
        }
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Offers a guess at what the author meant.
    pub fn suggest(self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits.into(), false)
    }

    /// Offers edits that keep the program's meaning.
    pub fn fix(self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits.into(), true)
    }

    fn with_fix(self, title: String, edits: Vec<Edit>, keeps_meaning: bool) -> Self {
        Diagnostic { fix: Some(Fix { title, edits, keeps_meaning, relies_on: Span::NONE }), ..self }
    }

    /// Says that the fix is right only while `expression` has the type that it has now.
    pub fn relying_on(mut self, expression: Span) -> Self {
        if let Some(fix) = &mut self.fix {
            fix.relies_on = expression;
        }
        self
    }
}

/// `1 lane`, `2 lanes`: for nouns whose plural adds an s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
