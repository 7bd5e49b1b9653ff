//! One parsed script with its scopes, and the facts about it that evaluation keeps asking for.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, IdentifierReference, Program};
use oxc_semantic::{NodeId, Semantic, SemanticBuilder, SymbolId};
use oxc_span::GetSpan;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{FileId, Span};

use crate::page::DataTag;

pub struct Module<'a> {
    pub file: FileId,
    /// Of the whole file.
    span: Span,
    pub program: &'a Program<'a>,
    pub semantic: Semantic<'a>,
    pub data_tags: Vec<DataTag>,
    /// The properties that are assigned to, with the last name of the object that has them.
    pub changed: FxHashSet<(&'a str, &'a str)>,
    /// The properties that are read or written with a dot, or with a string in brackets.
    pub mentioned: FxHashSet<&'a str>,
    /// How many `return` statements each function has.
    pub returns: FxHashMap<NodeId, usize>,
}

/// The last name in `a.b.c`.
pub fn last_name<'a>(expression: &'a Expression<'a>) -> &'a str {
    match expression.get_inner_expression() {
        Expression::Identifier(name) => name.name.as_str(),
        Expression::ThisExpression(_) => "this",
        other => {
            other.get_member_expr().and_then(|it| it.static_property_name()).unwrap_or_default()
        }
    }
}

pub fn is_function(kind: AstKind) -> bool {
    matches!(kind, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_))
}

/// Whether the node gives the value of the expression inside it.
pub fn is_wrapper(kind: AstKind) -> bool {
    use AstKind::*;
    matches!(
        kind,
        ParenthesizedExpression(_)
            | TSAsExpression(_)
            | TSSatisfiesExpression(_)
            | TSNonNullExpression(_)
            | TSTypeAssertion(_)
    )
}

impl<'a> Module<'a> {
    pub fn new(
        file: FileId,
        span: Span,
        program: &'a Program<'a>,
        data_tags: Vec<DataTag>,
    ) -> Self {
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(program).semantic;
        let (changed, mentioned, returns) = Default::default();
        let mut module =
            Module { file, span, program, semantic, data_tags, changed, mentioned, returns };
        let kinds: Vec<_> = module.kinds().collect();
        for kind in kinds {
            module.note(kind);
        }
        module
    }

    fn note(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::StaticMemberExpression(member) => {
                self.mentioned.insert(member.property.name.as_str());
            }
            AstKind::ComputedMemberExpression(member) => {
                self.mentioned.extend(member.static_property_name().map(|it| it.as_str()));
            }
            AstKind::AssignmentExpression(assignment) => {
                if let Some(member) = assignment.left.as_member_expression() {
                    let property = member.static_property_name().unwrap_or_default();
                    self.changed.insert((last_name(member.object()), property));
                }
            }
            AstKind::ReturnStatement(_) => {
                if let Some(function) = self.function_around(kind) {
                    *self.returns.entry(function.node_id()).or_default() += 1;
                }
            }
            _ => {}
        }
    }

    /// Every node, in the order in which they start.
    pub fn kinds(&self) -> impl Iterator<Item = AstKind<'a>> {
        self.semantic.nodes().iter().map(|node| node.kind())
    }

    pub fn place(&self, node: oxc_span::Span) -> Span {
        let end = (node.end as usize).min(self.span.len());
        let start = (node.start as usize).min(end);
        self.span.slice(start, end - start)
    }

    pub fn text(&self, node: oxc_span::Span) -> &'a str {
        node.source_text(self.program.source_text)
    }

    pub fn parent(&self, kind: AstKind<'a>) -> AstKind<'a> {
        self.semantic.nodes().parent_kind(kind.node_id())
    }

    pub fn ancestors(&self, kind: AstKind<'a>) -> impl Iterator<Item = AstKind<'a>> {
        self.semantic.nodes().ancestor_kinds(kind.node_id())
    }

    /// The outermost of `kind` and the wrappers around it, and the node that holds that.
    pub fn with_holder(&self, mut kind: AstKind<'a>) -> (AstKind<'a>, AstKind<'a>) {
        while is_wrapper(self.parent(kind)) {
            kind = self.parent(kind);
        }
        (kind, self.parent(kind))
    }

    pub fn function_around(&self, kind: AstKind<'a>) -> Option<AstKind<'a>> {
        self.ancestors(kind).find(|&it| is_function(it))
    }

    pub fn class_around(&self, kind: AstKind<'a>) -> Option<&'a oxc_ast::ast::Class<'a>> {
        self.ancestors(kind).find_map(|it| it.as_class())
    }

    /// `None` for a global name.
    pub fn symbol_of(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.semantic.scoping().get_reference(name.reference_id.get()?).symbol_id()
    }

    pub fn declaration(&self, symbol: SymbolId) -> AstKind<'a> {
        self.semantic.symbol_declaration(symbol).kind()
    }

    /// The places that read or write the variable.
    pub fn references(&self, symbol: SymbolId) -> impl Iterator<Item = AstKind<'a>> {
        self.semantic.symbol_references(symbol).map(|it| self.semantic.nodes().kind(it.node_id()))
    }

    /// The `variable.property` of each reference that has one, with the property's name.
    pub fn members_of(&self, symbol: SymbolId) -> impl Iterator<Item = (AstKind<'a>, &'a str)> {
        self.references(symbol).filter_map(|reference| match self.with_holder(reference) {
            (_, holder @ AstKind::StaticMemberExpression(member)) => {
                Some((holder, member.property.name.as_str()))
            }
            _ => None,
        })
    }

    /// The variable that the value of `kind` is put into.
    pub fn variable_given(&self, kind: AstKind<'a>) -> Option<SymbolId> {
        match self.with_holder(kind) {
            (_, AstKind::VariableDeclarator(it)) => it.id.get_binding_identifier()?.symbol_id.get(),
            (value, AstKind::AssignmentExpression(it)) if it.right.span() == value.span() => {
                match &it.left {
                    oxc_ast::ast::AssignmentTarget::AssignmentTargetIdentifier(name) => {
                        self.symbol_of(name)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The path of the module that the name is imported from, and the name that it has there.
    pub fn import_of(&self, symbol: SymbolId) -> Option<(&'a str, &'a str)> {
        let declaration = self.declaration(symbol);
        let name = match declaration {
            AstKind::ImportSpecifier(it) => it.imported.name().as_str(),
            AstKind::ImportDefaultSpecifier(_) => "default",
            AstKind::ImportNamespaceSpecifier(_) => "*",
            _ => return None,
        };
        Some((self.parent(declaration).as_import_declaration()?.source.value.as_str(), name))
    }
}
