//! Lists the strings of a script, for those who must know whether it may name something.

use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;
use swizzle_core::{Source, Span};

use super::parse;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptString {
    /// The inside of the literal, in the source.
    pub span: Span,
    /// The value after escapes. For a regular expression, its pattern as written.
    pub text: String,
    pub kind: StringKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringKind {
    /// A string, a piece of a template, or the value of a JSX attribute.
    Text,
    /// A regular expression.
    Pattern,
    /// The whole path of an `import`, an `export … from` or a `require`.
    ImportPath,
}

/// Every string of a script, in the order of their places. If the script can't be parsed whole,
/// any part of it may be a string, so one more `Text` follows that is the whole source.
pub fn strings(source: &Source) -> Vec<ScriptString> {
    let (mut strings, failure) = parse::read(source, |_, parsed| {
        let (strings, paths) = (Vec::new(), FxHashSet::default());
        let mut lister = Lister { source, strings, paths };
        lister.visit_program(parsed.program);
        for tag in parsed.data_tags {
            let text = source.text[tag.content.clone()].trim_start();
            let inside =
                oxc_span::Span::new((tag.content.end - text.len()) as u32, tag.content.end as u32);
            lister.add(inside, text, StringKind::Text);
        }
        lister.strings
    });
    strings.sort_by_key(|string| string.span.start);
    if failure.is_some() {
        let text = source.text.to_string();
        strings.push(ScriptString { span: source.span(), text, kind: StringKind::Text });
    }
    strings
}

struct Lister<'s> {
    source: &'s Source,
    strings: Vec<ScriptString>,
    /// The literals that are import paths. The walk comes to the import before its path.
    paths: FxHashSet<oxc_span::Span>,
}

impl Lister<'_> {
    fn add(&mut self, inside: oxc_span::Span, text: &str, kind: StringKind) {
        let span = self.source.span().slice(inside.start as usize, inside.size() as usize);
        self.strings.push(ScriptString { span, text: text.to_owned(), kind });
    }

    fn kind_of(&self, literal: oxc_span::Span) -> StringKind {
        if self.paths.contains(&literal) { StringKind::ImportPath } else { StringKind::Text }
    }

    fn note_path(&mut self, path: &Expression) {
        let path = path.get_inner_expression();
        if matches!(path, Expression::StringLiteral(_)) || path.is_no_substitution_template() {
            self.paths.insert(path.span());
        }
    }
}

impl<'a> Visit<'a> for Lister<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::StringLiteral(string) => {
                self.add(string.span.shrink(1), &string.value, self.kind_of(string.span))
            }
            AstKind::TemplateLiteral(template) => {
                for piece in &template.quasis {
                    let text = piece.value.cooked.as_ref().unwrap_or(&piece.value.raw);
                    self.add(piece.span, text, self.kind_of(template.span));
                }
            }
            AstKind::RegExpLiteral(literal) => {
                let pattern = literal.regex.pattern.text.as_str();
                let inside = oxc_span::Span::sized(literal.span.start + 1, pattern.len() as u32);
                self.add(inside, pattern, StringKind::Pattern);
            }
            AstKind::ImportDeclaration(import) => self.paths.extend([import.source.span]),
            AstKind::ExportAllDeclaration(export) => self.paths.extend([export.source.span]),
            AstKind::ExportFromDeclaration(export) => self.paths.extend([export.source.span]),
            AstKind::TSExternalModuleReference(it) => self.paths.extend([it.expression.span]),
            AstKind::TSImportType(import) => self.paths.extend([import.source.span]),
            AstKind::ImportExpression(import) => self.note_path(&import.source),
            AstKind::CallExpression(call) if call.callee.is_specific_id("require") => {
                if let Some(path) = call.arguments.first().and_then(|it| it.as_expression()) {
                    self.note_path(path);
                }
            }
            _ => {}
        }
    }
}
