//! Types as they are written: names, array dimensions and structs.

use smallvec::SmallVec;
use swizzle_core::{Span, limits};

use super::Checker;
use super::qualifier::{Form, Written};
use super::scope::Meaning;
use crate::ast::{self, DeclarationKind, Dimension, Name, TypeName};
use crate::language::feature;
use crate::{ArraySize, Definition, ExprKind, Member, Site, Storage, StructId, Type, Usage, codes};

/// Array sizes, outermost first. `None` stands for one that was wrong.
pub(super) type Sizes = SmallVec<[Option<ArraySize>; 2]>;

/// The part of a type that the declarators of one declaration share.
pub(super) struct BaseType {
    pub element: Type,
    pub sizes: Sizes,
    pub span: Span,
}

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn base_type(&mut self, spec: &'a ast::TypeSpec) -> BaseType {
        if let Some(first) = spec.dimensions.first() {
            self.require(&feature::V120, first.span, "array sizes after a type");
        }
        self.base_type_in_any_version(spec)
    }

    #[inline]
    pub(super) fn base_type_in_any_version(&mut self, spec: &'a ast::TypeSpec) -> BaseType {
        let element = match &spec.name {
            TypeName::Builtin(ty) => *ty,
            TypeName::Named(name) => self.named_type(*name),
            TypeName::Struct(name, body) => self.define_struct(*name, body),
            TypeName::Template(template, arguments) => {
                self.template_type(*template, arguments, spec.span)
            }
            TypeName::Intrinsic(intrinsic) => self.intrinsic_type(intrinsic),
        };
        BaseType { element, sizes: self.array_sizes(&spec.dimensions), span: spec.span }
    }

    /// The type of a declarator that adds `dimensions` to `base`.
    #[inline]
    pub(super) fn declared_type(&mut self, base: &BaseType, dimensions: &[Dimension]) -> Type {
        if dimensions.is_empty() && base.sizes.is_empty() {
            return base.element;
        }
        let mut sizes = self.array_sizes(dimensions);
        sizes.extend_from_slice(&base.sizes);
        self.array_of(base.element, &sizes, dimensions.last().map_or(base.span, |it| it.span))
    }

    pub(super) fn named_type(&mut self, name: Name) -> Type {
        match self.unit.scopes.lookup(name.symbol) {
            Some(meaning @ Meaning::Type(ty)) => {
                self.note_meaning(name.span, meaning);
                return ty;
            }
            Some(_) => self.add(
                codes::NOT_A_TYPE
                    .at(name.span, format!("`{}` is not a type", self.name(name.symbol))),
            ),
            None => match self.builtin_struct_named(name) {
                Some(ty) => return ty,
                None => self.undeclared(name, "type"),
            },
        }
        Type::Error
    }

    #[inline]
    pub(super) fn array_sizes(&mut self, dimensions: &[Dimension]) -> Sizes {
        dimensions
            .iter()
            .map(|it| {
                it.size.map_or(Some(ArraySize::Implicit { used: 0 }), |size| self.array_size(size))
            })
            .collect()
    }

    /// Whether `expr` is more than the name of a specialization constant, and depends on one.
    fn is_computed_from_specialization(&self, expr: crate::ExprId) -> bool {
        let ExprKind::Specialized { source, .. } = self.module[expr].kind else { return false };
        !matches!(self.module[source].kind, ExprKind::Variable(constant)
            if self.module[constant].qualifiers.layout.has(crate::LayoutKey::ConstantId))
    }

    fn array_size(&mut self, id: ast::ExprId) -> Option<ArraySize> {
        let size = self.value(id);
        let (ty, span) = (self.ty(size), self.span(size));
        let diagnostic = match self
            .known(size)
            .map(|(value, _)| self.module.numbers[value].to_integer())
        {
            _ if ty.is_error() => return None,
            _ if !matches!(ty, Type::Scalar(kind) if kind.is_integer()) => codes::ARRAY_SIZE.at(
                span,
                format!("an array's size must be an integer, and this is `{}`", self.type_name(ty)),
            ),
            None => codes::CONSTANT_REQUIRED.at(span, "an array's size must be a constant"),
            // The application is expected to give the constants values that make it more.
            Some(0) if self.is_computed_from_specialization(size) => {
                return Some(ArraySize::Specialized { size: self.first_alike(size), default: 1 });
            }
            Some(count) if !(1..=i32::MAX.into()).contains(&count) => {
                codes::ARRAY_SIZE.at(span, format!("an array cannot have {count} elements"))
            }
            Some(count) if self.module.value_of(size).is_some() => {
                return Some(ArraySize::Fixed(count as u32));
            }
            Some(count) => {
                let size = self.first_alike(size);
                return Some(ArraySize::Specialized { size, default: count as u32 });
            }
        };
        self.add(diagnostic);
        None
    }

    pub(super) fn array_of(
        &mut self,
        element: Type,
        sizes: &[Option<ArraySize>],
        span: Span,
    ) -> Type {
        if sizes.len() > 1 {
            self.require(&feature::ARRAYS_OF_ARRAYS, span, "arrays of arrays");
        }
        if element == Type::Void {
            self.add(codes::VOID_VALUE.at(span, "there are no arrays of `void`"));
            return Type::Error;
        } else if !self.is_within_type_depth(self.module.types.depth(element) + sizes.len(), span) {
            return Type::Error;
        }
        sizes.iter().rfold(element, |ty, size| {
            size.map_or(Type::Error, |size| self.module.types.array(ty, size))
        })
    }

    fn is_within_type_depth(&mut self, depth: usize, span: Span) -> bool {
        if depth > limits::NESTING {
            self.report.stop(span, format!("types nest more than {} deep", limits::NESTING));
        }
        depth <= limits::NESTING
    }

    /// `ty`, if it has a size in each dimension after the first `open` ones.
    #[inline]
    pub(super) fn require_sizes(&mut self, ty: Type, open: usize, span: Span, what: &str) -> Type {
        if !self.module.types.dimensions(ty).skip(open).any(|array| array.size.count().is_none()) {
            return ty;
        }
        let message = if open == 0 {
            format!("{what} needs a size")
        } else {
            "only an array's outermost size may be left out".into()
        };
        self.add(codes::UNSIZED_ARRAY.at(span, message));
        Type::Error
    }

    /// `ty`, unless it is `void`.
    #[inline]
    pub(super) fn require_not_void(&mut self, ty: Type, span: Span) -> Type {
        if ty != Type::Void {
            return ty;
        }
        self.add(codes::VOID_VALUE.at(span, "only a function's result can be `void`"));
        Type::Error
    }

    fn define_struct(&mut self, name: Option<Name>, body: &'a ast::Members) -> Type {
        let id = self.module.types.declare(
            name.map(|it| it.symbol),
            name.map_or(body.span, |it| it.span),
            None,
        );
        let mut members = self.members(id, body, |this, written, member| {
            this.check_qualifiers(written, Storage::Local, Form::Field, member.ty);
            member.ty = this.require_sizes(member.ty, 0, member.span, "an array in a struct");
        });
        if self.language.has_relaxed_rules {
            self.displace_opaque_members(id, &mut members);
        }
        self.module.types.define(id, members, body.span);
        let mut ty = Type::Struct(id);
        if self.module[id].members.is_empty()
            || !self.is_within_type_depth(self.module.types.depth(ty), body.span)
        {
            ty = Type::Error;
        } else if self.language.target.is_webgl() && self.struct_nesting(ty) > 4 {
            self.add(
                codes::WEBGL_RESTRICTION
                    .at(self.module[id].span, "WebGL allows structs to nest only 4 deep"),
            );
            ty = Type::Error;
        }
        if let Some(name) = name {
            self.declare(name, Meaning::Type(ty));
        }
        ty
    }

    fn struct_nesting(&self, ty: Type) -> usize {
        match self.module.types.innermost(ty) {
            Type::Struct(id) => {
                1 + self.module[id]
                    .members
                    .iter()
                    .map(|it| self.struct_nesting(it.ty))
                    .max()
                    .unwrap_or(0)
            }
            _ => 0,
        }
    }

    /// Checks the members of the struct or block `id`. `adjust` adds the rules that differ.
    pub(super) fn members(
        &mut self,
        id: StructId,
        body: &'a ast::Members,
        mut adjust: impl FnMut(&mut Self, &Written<'a>, &mut Member),
    ) -> Vec<Member> {
        let mut members = Vec::new();
        for declaration in &body.declarations {
            self.muted_if(declaration.is_broken, |this| {
                this.member_declaration(id, declaration, &mut members, &mut adjust)
            });
        }
        if body.is_partial {
            self.unit.partial_structs.insert(id);
        } else if body.declarations.is_empty() {
            self.add(
                codes::BAD_MEMBER
                    .at(body.span, "there must be at least one member between these braces"),
            );
        }
        members
    }

    fn member_declaration(
        &mut self,
        id: StructId,
        declaration: &'a ast::Declaration,
        members: &mut Vec<Member>,
        adjust: &mut dyn FnMut(&mut Self, &Written<'a>, &mut Member),
    ) {
        let written = self.qualifiers(&declaration.qualifiers);
        let (written, base, declarators) = match &declaration.kind {
            DeclarationKind::Variables { ty: spec, declarators } if !declarators.is_empty() => {
                let is_block = self.module[id].block.is_some();
                if matches!(spec.name, TypeName::Struct(..))
                    && (is_block || self.language.version.number != 110)
                {
                    self.add(codes::BAD_MEMBER.at(
                        spec.span,
                        "a struct cannot be defined in here; define it first, and use its name",
                    ));
                }
                (written, BaseType { span: spec.span, ..self.base_type(spec) }, &declarators[..])
            }
            DeclarationKind::NamelessBlock { body, instance }
                if self.allows(&feature::STRUCTURED_HEAPS) =>
            {
                let element = self.nameless_reference(written, body, instance, declaration.span);
                let base = BaseType { element, sizes: Default::default(), span: body.span };
                (Written::default(), base, std::slice::from_ref(instance))
            }
            _ => {
                return self
                    .add(codes::BAD_MEMBER.at(declaration.span, "a member is a type and a name"));
            }
        };
        for declarator in declarators {
            let (name, ty) = (declarator.name, self.declared_type(&base, &declarator.dimensions));
            let ty = self.require_not_void(ty, name.span);
            if let Some(initializer) = declarator.initializer {
                self.add(codes::INITIALIZER_NOT_ALLOWED.at(
                    self.ast.expressions[initializer].span,
                    "a member cannot have an initializer",
                ));
            }
            if let Some(&first) = self.unit.member_positions.get(&(id, name.symbol)) {
                self.redefinition(name, members[first as usize].span);
                continue;
            }
            if !members.is_empty() && self.leaves_out_member(id, name) {
                continue;
            }
            let site =
                Site { ty: base.span, declarator: declarator.span, statement: declaration.span };
            let qualifiers = written.qualifiers.clone();
            let mut member = Member {
                name: name.symbol,
                ty,
                qualifiers,
                builtin: None,
                usage: Usage::empty(),
                span: name.span,
                site,
            };
            adjust(self, &written, &mut member);
            if member.builtin.is_none() {
                let code = match self.module[id].block {
                    Some(_) => &codes::RESERVED_NAME,
                    None => self.language.strict(&codes::RESERVED_NAME),
                };
                self.check_name_under(code, name);
                member.qualifiers.precision = self.precision_of(&written, ty, base.span);
                self.note_declaration(name.span, Definition::Member(id, members.len() as u32));
            }
            self.unit.member_positions.insert((id, name.symbol), members.len() as u32);
            members.push(member);
        }
    }
}
