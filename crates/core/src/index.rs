//! What a front end records for an editor, when it is asked to: every name with its uses, and
//! what there is to say and to offer at one cursor.

use crate::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    Variable,
    Parameter,
    Constant,
    Field,
    Function,
    Type,
    Macro,
    Keyword,
    Namespace,
    Swizzle,
}

#[derive(Clone, Debug)]
pub struct Definition {
    /// The name where it is declared. References point at this.
    pub span: Span,
    pub name: String,
    pub kind: NameKind,
    /// The declaration in one line.
    pub detail: String,
    pub documentation: String,
    /// The whole declaration.
    pub extent: Span,
    /// Where the bare name means this: everywhere for `None`, nowhere for a field's
    /// [`Span::NONE`].
    pub scope: Option<Span>,
    /// Why the name can't be changed in this source alone, if it can't.
    pub fixed: Option<&'static str>,
    /// What has to be added when it is renamed, so that the outside still sees the old name.
    pub on_rename: Option<Edit>,
}

impl Definition {
    pub fn new(span: Span, name: &str, kind: NameKind, detail: String) -> Definition {
        let (name, documentation) = (name.into(), String::new());
        Definition {
            span,
            name,
            kind,
            detail,
            documentation,
            extent: span,
            scope: None,
            fixed: None,
            on_rename: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub kind: NameKind,
    pub detail: String,
}

impl Completion {
    pub fn new(label: impl Into<String>, kind: NameKind, detail: impl Into<String>) -> Completion {
        Completion { label: label.into(), kind, detail: detail.into() }
    }
}

/// One way to call a function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// What stands before the opening parenthesis.
    pub head: String,
    pub parameters: Vec<String>,
    pub documentation: String,
}

impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}({})", self.head, self.parameters.join(", "))
    }
}

/// The innermost call around the cursor.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub span: Span,
    pub signatures: Vec<Signature>,
    /// The parameter that the cursor is at.
    pub parameter: usize,
    /// The names that an argument can be given.
    pub argument_names: Vec<Completion>,
}

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    pub code: String,
    /// Markdown.
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Index {
    /// The offset that the last three fields are about; 0 for none.
    pub cursor: u32,
    pub definitions: Vec<Definition>,
    /// Each use of a name, with the span of its definition. An include's path points at the
    /// empty span at the start of its file.
    pub references: Vec<(Span, Span)>,
    pub hover: Option<Hover>,
    /// All that may stand at the cursor, where that is not a name in scope: after a dot, say.
    pub choices: Option<Vec<Completion>>,
    pub call: Option<Call>,
}

impl Index {
    pub fn at(cursor: u32) -> Index {
        Index { cursor, ..Index::default() }
    }

    pub fn is_at(&self, span: Span) -> bool {
        !span.is_none() && span.touches(self.cursor)
    }

    /// Keeps the innermost call.
    pub fn offer_call(&mut self, call: Call) {
        if self.call.as_ref().is_none_or(|known| known.span.contains(call.span)) {
            self.call = Some(call);
        }
    }

    /// Sorts the names, and drops what was recorded twice because its code was read twice.
    pub fn finish(&mut self) {
        self.definitions.sort_by_key(|definition| definition.span);
        self.definitions.dedup_by_key(|definition| definition.span);
        self.references.sort_unstable();
        self.references.dedup();
    }

    pub fn definition(&self, span: Span) -> Option<&Definition> {
        let found = self.definitions.binary_search_by_key(&span, |definition| definition.span);
        found.ok().map(|position| &self.definitions[position])
    }
}
