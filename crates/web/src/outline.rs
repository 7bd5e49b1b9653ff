//! The words of a compiled shader: which of them were read, and what they declare.
//!
//! The compiler knows nothing of a branch that it skipped, but the rules must know what is declared
//! there. So declarations are told by their shape alone: a name after another word.

use std::ops::Range;

use rustc_hash::FxHashMap;
use swizzle_core::raw::{self, Directive, RawKind};
use swizzle_core::{Source, Span};

/// A token outside comments and directives.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub is_word: bool,
    pub span: Span,
    /// How many brackets are open around it.
    pub depth: usize,
    /// Whether no `#if` skipped it.
    pub is_active: bool,
}

#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    pub name: &'a str,
    /// The last word of its type. Empty for a macro.
    pub ty: &'a str,
    /// Tokens by their position: where the statement starts, and where the name can be used.
    pub statement: usize,
    pub scope: Range<usize>,
    pub is_global: bool,
    pub span: Span,
    /// The innermost branch around it, if it was skipped.
    pub skipped_in: Option<usize>,
}

/// A branch of an `#if`.
#[derive(Debug)]
pub struct Branch<'a> {
    pub directive: Directive<'a>,
    /// Where the directive's `rest` is.
    pub condition: Span,
    pub is_active: bool,
    /// The branch that holds it, and the one before it in its own `#if`.
    pub outer: Option<usize>,
    pub earlier: Option<usize>,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub tokens: Vec<Token<'a>>,
    /// In the order of the text.
    pub declarations: Vec<Declaration<'a>>,
    pub branches: Vec<Branch<'a>>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
}

/// The state of the one pass that makes an outline.
#[derive(Default)]
struct Reader<'a> {
    outline: Outline<'a>,
    branch: Option<usize>,
    /// For each open bracket, the declarations that end with it.
    scopes: Vec<Vec<usize>>,
    /// The scopes that were open before the skipped text in hand, which can't close them.
    scopes_before_skipping: Option<usize>,
    /// Those of the `(…)` that has just ended, which last on if a `{` follows.
    parameters: Vec<usize>,
    statement: usize,
    /// The type of the list `float a, b` that is being read, and its depth.
    list: Option<(&'a str, usize)>,
}

impl<'a> Outline<'a> {
    /// Of `files`, read one after the other. `inactive` is what the compiler skipped in them.
    pub fn of(files: impl IntoIterator<Item = &'a Source>, inactive: &[Span]) -> Outline<'a> {
        let mut inactive = inactive.to_vec();
        inactive.sort_unstable();
        let mut reader = Reader::default();
        for file in files {
            reader.read(&file.text, file.span(), &inactive);
        }
        reader.outline
    }

    /// Of a text that is no source, with all its branches.
    pub fn of_text(text: &'a str) -> Outline<'a> {
        let mut reader = Reader::default();
        reader.read(text, Span::new(0, text.len() as u32), &[]);
        reader.outline
    }

    /// In the order of the text.
    pub fn declarations_of(&self, name: &str) -> impl DoubleEndedIterator<Item = &Declaration<'a>> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.declarations[index])
    }

    /// The text of the token at `position`; empty if there is none.
    pub fn text(&self, position: usize) -> &'a str {
        self.tokens.get(position).map_or("", |token| token.text)
    }

    pub fn text_before(&self, position: usize) -> &'a str {
        position.checked_sub(1).map_or("", |before| self.text(before))
    }

    /// The active tokens with their positions, without the words that follow a `.`.
    pub fn active_tokens(&self) -> impl Iterator<Item = (usize, &Token<'a>)> {
        let tokens = self.tokens.iter().enumerate();
        tokens.filter(|&(position, token)| token.is_active && self.text_before(position) != ".")
    }

    pub fn is_function(&self, declaration: &Declaration) -> bool {
        !declaration.ty.is_empty() && self.text(declaration.scope.start + 1) == "("
    }

    /// The words before the type of `declaration`, such as `uniform`.
    pub fn qualifiers(&self, declaration: &Declaration) -> impl Iterator<Item = &'a str> {
        let ty = declaration.ty;
        let statement = &self.tokens[declaration.statement..declaration.scope.start];
        statement.iter().map(|token| token.text).take_while(move |&text| text != ty)
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, text: &'a str, whole: Span, inactive: &[Span]) {
        let mut directives = raw::directives(text).peekable();
        let mut after_directive = 0;
        for token in raw::code(text) {
            if let Some(directive) = directives.next_if(|it| it.range.start <= token.start) {
                after_directive = directive.next_line;
                self.directive(directive, whole, inactive);
            } else if token.start >= after_directive {
                let span = whole.slice(token.start, token.text.len());
                self.token(token.text, token.kind == RawKind::Word, span);
            }
        }
    }

    fn is_active(&self) -> bool {
        self.branch.is_none_or(|branch| self.outline.branches[branch].is_active)
    }

    fn directive(&mut self, directive: Directive<'a>, whole: Span, inactive: &[Span]) {
        let rest = whole.slice(directive.range.end - directive.rest.len(), directive.rest.len());
        let around = self.branch.and_then(|branch| self.outline.branches[branch].outer);
        let (outer, earlier) = match directive.name {
            "if" | "ifdef" | "ifndef" => (self.branch, None),
            "elif" | "else" => (around, self.branch),
            "endif" => return self.enter_branch(around),
            "define" => {
                if let Some(name) = raw::words(directive.rest).next() {
                    self.declare(name.text, "", rest, self.outline.tokens.len());
                }
                return;
            }
            _ => return,
        };
        let start = whole.start + directive.next_line as u32;
        let skipped = inactive[..inactive.partition_point(|span| span.start <= start)].last();
        let is_active = skipped.is_none_or(|span| span.end <= start);
        self.outline.branches.push(Branch {
            directive,
            condition: rest,
            is_active,
            outer,
            earlier,
        });
        self.enter_branch(Some(self.outline.branches.len() - 1));
    }

    fn enter_branch(&mut self, branch: Option<usize>) {
        self.branch = branch;
        if !self.is_active() {
            self.scopes_before_skipping.get_or_insert(self.scopes.len());
        } else if let Some(count) = self.scopes_before_skipping.take() {
            while self.scopes.len() > count {
                self.close_scope();
            }
        }
    }

    fn token(&mut self, text: &'a str, is_word: bool, span: Span) {
        let position = self.outline.tokens.len();
        if matches!(text, ";" | "," | "=" | "(" | ")" | "[" | "{") {
            self.declare_last_token();
        }
        let mut parameters = std::mem::take(&mut self.parameters);
        if matches!(text, ")" | "]" | "}")
            && self.scopes.len() > self.scopes_before_skipping.unwrap_or(0)
        {
            self.parameters = self.close_scope();
        }
        let (depth, is_active) = (self.scopes.len(), self.is_active());
        self.outline.tokens.push(Token { text, is_word, span, depth, is_active });
        if text != "{" || self.outline.text_before(position) != ")" {
            parameters.clear();
        }
        if matches!(text, "(" | "[" | "{") {
            self.scopes.push(parameters);
        }
        if matches!(text, ";" | "{" | "}") {
            (self.statement, self.list) = (position + 1, None);
        }
        self.list.take_if(|&mut (_, list_depth)| list_depth > depth);
    }

    /// Notes the last token as a declared name, if what stands before it is a type.
    fn declare_last_token(&mut self) {
        let [.., before, name] = self.outline.tokens[self.statement..] else { return };
        let ty = match (before.text, self.list) {
            _ if !name.is_word => return,
            (",", Some((ty, depth))) if depth == name.depth => ty,
            ("return" | "else" | "do" | "case" | "highp" | "mediump" | "lowp", _) => return,
            _ if before.is_word => before.text,
            _ => return,
        };
        self.list = Some((ty, name.depth));
        self.declare(name.text, ty, name.span, self.outline.tokens.len() - 1);
    }

    fn declare(&mut self, name: &'a str, ty: &'a str, span: Span, position: usize) {
        let index = self.outline.declarations.len();
        let is_global = ty.is_empty() || self.scopes.is_empty();
        if !is_global && let Some(scope) = self.scopes.last_mut() {
            scope.push(index);
        }
        let skipped_in = if self.is_active() { None } else { self.branch };
        let (statement, scope) = (self.statement, position..usize::MAX);
        let declaration = Declaration { name, ty, statement, scope, is_global, span, skipped_in };
        self.outline.declarations.push(declaration);
        self.outline.by_name.entry(name).or_default().push(index);
    }

    fn close_scope(&mut self) -> Vec<usize> {
        let ended = self.scopes.pop().unwrap_or_default();
        for &index in &ended {
            self.outline.declarations[index].scope.end = self.outline.tokens.len();
        }
        ended
    }
}

#[test]
fn declarations_are_told_by_their_shape_and_end_with_their_scope() {
    let outline = Outline::of_text(
        "precision highp float; uniform vec2 a[2], b; // int no;\n#define M(x) int no;
        float f(const in vec3 c, int d) { float e = g(c, d), h; return e; }
        void main() { f(a, b); }",
    );
    let last = outline.tokens.len() - 1;
    let found = outline.declarations.iter().map(|it| (it.ty, it.name, it.scope.contains(&last)));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("vec2", "a", true),
            ("vec2", "b", true),
            ("", "M", true),
            ("float", "f", true),
            ("vec3", "c", false),
            ("int", "d", false),
            ("float", "e", false),
            ("float", "h", false),
            ("void", "main", true),
        ]
    );
    let [c, e] = ["c", "e"].map(|name| outline.declarations_of(name).next().unwrap());
    assert_eq!(c.scope.end, e.scope.end);
}
