//! Declaring variables, and their initializers.

use swizzle_core::Span;

use super::Checker;
use super::qualifier::{Form, Written};
use super::scope::Meaning;
use super::types::BaseType;
use crate::ast::{self, Declarator, Name, TypeName};
use crate::language::feature;
use crate::{
    ArraySize, ExprId, Flags, Global, Holds, LayoutKey, Qualifiers, Site, StmtKind, Storage, Type,
    Usage, Variable, VariableId, Version, codes,
};

const VARYING_INITIALIZERS: crate::Gate =
    feature::DESKTOP.or(&[crate::Extension::EXT_shader_non_constant_global_initializers]);

impl Variable {
    pub(super) fn new(
        name: Option<Name>,
        ty: Type,
        storage: Storage,
        qualifiers: Qualifiers,
    ) -> Variable {
        let span = name.map_or(Span::NONE, |it| it.span);
        Variable {
            name: name.map(|it| it.symbol),
            ty,
            storage,
            qualifiers,
            usage: Usage::empty(),
            initializer: None,
            builtin: None,
            span,
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn variables(
        &mut self,
        written: Written<'a>,
        spec: &'a ast::TypeSpec,
        declarators: &'a [Declarator],
        span: Span,
    ) {
        let base = self.base_type(spec);
        let storage = if self.unit.scopes.is_global() {
            self.global_storage(&written)
        } else {
            Storage::Local
        };
        let is_const =
            storage == Storage::Private && written.qualifiers.flags.contains(Flags::CONST);
        let defines_only_struct =
            declarators.is_empty() && matches!(spec.name, TypeName::Struct(..));
        match written.list.first() {
            Some(first) if defines_only_struct && self.language.follows_glslang() => self.add(
                codes::NONSTANDARD.at(first.span, "a qualifier means nothing without a variable"),
            ),
            _ => {
                let storage = if is_const { Storage::Const } else { storage };
                self.check_qualifiers(&written, storage, Form::Variable, base.element)
            }
        }
        if declarators.is_empty() {
            self.type_alone(&written, spec, &base, storage);
        }
        for declarator in declarators {
            self.declare_variable(&written, &base, storage, declarator, span);
        }
    }

    fn type_alone(
        &mut self,
        written: &Written,
        spec: &ast::TypeSpec,
        base: &BaseType,
        storage: Storage,
    ) {
        let ty = self.declared_type(base, &[]);
        if ty == Type::AtomicCounter && storage == Storage::Uniform {
            return self.default_counter_offset(&written.qualifiers.layout);
        } else if written.qualifiers.precision.is_some() {
            self.precision_of(written, ty, spec.span);
        }
        if self.language.is_es() {
            self.require_sizes(ty, 0, spec.span, "an array");
        }
        if !matches!(spec.name, TypeName::Struct(..)) && !ty.is_error() {
            self.add(
                codes::EMPTY_DECLARATION.at(spec.span, "this names a type and declares nothing"),
            );
        }
    }

    fn declare_variable(
        &mut self,
        written: &Written,
        base: &BaseType,
        storage: Storage,
        declarator: &Declarator,
        statement: Span,
    ) {
        let name = declarator.name;
        let ty = self.declared_type(base, &declarator.dimensions);
        let ty = self.require_not_void(ty, name.span);
        let may_be_builtin = storage != Storage::Local && self.name(name.symbol).starts_with("gl_");
        if may_be_builtin && self.redeclare_builtin(written, storage, ty, declarator) {
            return;
        }
        let mut variable = Variable::new(Some(name), ty, storage, written.qualifiers.clone());
        variable.qualifiers.precision = self.precision_of(written, ty, base.span);
        variable.ty = self.sized_for_views(ty, written.qualifiers.flags, 1);
        match declarator.initializer {
            Some(initializer) => self.initialize(&mut variable, initializer),
            None => self.leave_uninitialized(&mut variable),
        }
        if variable.ty.scalar().is_none_or(|kind| kind.bits() < 32)
            || matches!(variable.ty, Type::Shaped(..))
        {
            self.check_type_suits_storage(&variable);
        }
        if matches!(variable.ty, Type::Array(_))
            && self.completes_earlier(name, &variable, statement)
        {
            return;
        }
        let site = Site { ty: base.span, declarator: declarator.span, statement };
        if storage == Storage::Uniform && self.gather(&variable, name, site) {
            return;
        }
        let id = self.module.variables.push(variable);
        self.declare(name, Meaning::Variable(id));
        if storage == Storage::Local {
            self.emit(StmtKind::Declare(id), statement);
        } else {
            self.check_subroutine_uniform(id, written);
            self.add_global(id, site);
        }
    }

    /// Records a global, and applies the rules of its storage.
    pub(super) fn add_global(&mut self, id: VariableId, site: Site) {
        self.module.globals.push(Global { variable: id, site });
        match self.module[id].storage {
            Storage::Input | Storage::Output => self.check_varying(id),
            Storage::Private | Storage::Shared | Storage::Intrinsic => {}
            _ => self.check_resource(id),
        }
    }

    /// Handles `float a[]; float a[4];`. Returns whether this was such a second declaration.
    fn completes_earlier(
        &mut self,
        name: Name,
        &Variable { ty, storage, initializer, .. }: &Variable,
        statement: Span,
    ) -> bool {
        let Some(meaning @ Meaning::Variable(id)) =
            self.unit.scopes.own_binding(name.symbol).map(|it| it.meaning)
        else {
            return false;
        };
        let is_open = self
            .module
            .types
            .as_array(self.module[id].ty)
            .is_some_and(|it| it.size.count().is_none());
        let fits = is_open
            && self.module[id].storage == storage
            && self.module.types.element(self.module[id].ty) == self.module.types.element(ty);
        if fits {
            self.note_meaning(name.span, meaning);
            self.module.variables[id].ty = self.resized(self.module[id].ty, ty, name.span);
            match initializer {
                Some(value) if storage == Storage::Local => {
                    let target = self.variable(id, name.span);
                    let assignment = self.push(
                        crate::ExprKind::Assign { op: None, target, value },
                        ty,
                        statement,
                    );
                    self.emit(StmtKind::Expr(assignment), statement);
                }
                _ => self.module.variables[id].initializer = initializer,
            }
        }
        fits
    }

    /// Gives the size of `sized` to the implicitly sized array `open`, and returns the type to use.
    pub(super) fn resized(&mut self, open: Type, sized: Type, span: Span) -> Type {
        let (Type::Array(id), Some(count)) = (open, self.module.types.length(sized)) else {
            return open;
        };
        if let ArraySize::Implicit { used } = self.module[id].size
            && used > count
        {
            self.add(codes::ARRAY_SIZE.at(
                span,
                format!(
                    "this gives the array {}, and index {} is already in use",
                    crate::count(count as usize, "element"),
                    used - 1
                ),
            ));
        }
        self.module.types[id].size = ArraySize::Fixed(count);
        sized
    }

    pub(super) fn leave_uninitialized(&mut self, variable: &mut Variable) {
        if variable.qualifiers.flags.contains(Flags::CONST) {
            self.add(
                codes::MISSING_INITIALIZER
                    .at(variable.span, "a `const` variable needs an initializer"),
            );
            variable.storage = Storage::Const;
        } else if matches!(variable.ty, Type::Array(_)) {
            let may_be_open = !self.language.is_es()
                || variable.storage.is_per_vertex(self.language.stage, variable.qualifiers.flags)
                || (matches!(variable.storage, Storage::Uniform | Storage::Buffer)
                    && self.allows(&feature::NONUNIFORM));
            variable.ty = self.require_sizes(
                variable.ty,
                may_be_open.into(),
                variable.span,
                "in GLSL ES, an array",
            );
        }
    }

    fn initialize(&mut self, variable: &mut Variable, id: ast::ExprId) {
        let late_constants = self.unit.late_constants;
        let mut value = self.initial_value(id, variable.ty);
        if matches!(variable.ty, Type::Array(_)) {
            self.require(&feature::V120, self.span(value), "initializers for arrays");
            variable.ty = self.sized_like(variable.ty, self.ty(value));
        }
        if self.ty(value) != variable.ty {
            let name = variable.name;
            value = self.coerce(value, variable.ty, &codes::ASSIGNMENT_TYPE, |this| {
                format!("`{}`", name.map_or("", |it| this.name(it)))
            });
        }
        if self.module.types.dimensions(variable.ty).any(|it| it.size.count().is_none()) {
            variable.ty = Type::Error;
        }
        variable.initializer = Some(value);
        let is_const = variable.qualifiers.flags.contains(Flags::CONST);
        let is_settled =
            self.known(value).is_some() || self.ty(value).is_error() || variable.ty.is_error();
        match variable.storage {
            Storage::Local | Storage::Private if is_const && is_settled => {
                variable.storage = Storage::Const
            }
            // What SPIR-V can't work out when it specializes is worked out when the shader starts.
            _ if is_const
                && self.unit.late_constants > late_constants
                && !variable.qualifiers.layout.has(LayoutKey::ConstantId) => {}
            Storage::Local | Storage::Private if matches!(variable.ty, Type::Reference(_)) => {}
            Storage::Local if !is_const || self.allows(&feature::PACK_420) => {}
            Storage::Local | Storage::Private if is_const => {
                self.add(codes::CONSTANT_REQUIRED.at(
                    self.span(value),
                    "the initializer of this `const` variable must be a constant",
                ));
                variable.storage = Storage::Const;
            }
            Storage::Private | Storage::Shared
                if self.module[value].kind == crate::ExprKind::Null => {}
            _ => self.check_global_initializer(variable.storage, value, is_settled),
        }
    }

    fn check_global_initializer(&mut self, storage: Storage, value: ExprId, is_constant: bool) {
        let (span, language) = (self.span(value), self.language);
        match storage {
            Storage::Private if is_constant || self.allows(&VARYING_INITIALIZERS) => {}
            Storage::Private => {
                let is_tolerated = language.target.is_vulkan()
                    || (self.options.has_webgl_liberties(&language)
                        && language.version == Version::ES_100
                        && self.reads_only_globals(value));
                let code =
                    if is_tolerated { &codes::NONSTANDARD } else { &codes::CONSTANT_REQUIRED };
                self.add(
                    code.at(span, "in GLSL ES, the initializer of a global must be a constant"),
                );
            }
            Storage::Uniform
                if self.require(
                    &const { crate::Gate::desktop(120).opengl_or_relaxed() },
                    span,
                    "initializers for uniforms",
                ) && !is_constant =>
            {
                self.add(
                    codes::CONSTANT_REQUIRED
                        .at(span, "the initializer of a uniform must be a constant"),
                );
            }
            Storage::Uniform => {}
            _ => {
                self.add(codes::INITIALIZER_NOT_ALLOWED.at(
                    span,
                    format!("`{}` variables cannot have initializers", storage.keyword()),
                ))
            }
        }
    }

    #[cold]
    pub(super) fn refuse_unstorable(&mut self, ty: Type, span: Span) {
        let message = format!(
            "`{}` has no layout in memory, so it can only be in a variable without a storage qualifier",
            self.type_name(ty)
        );
        self.add(codes::OPAQUE_MISUSE.at(span, message));
    }

    fn check_type_suits_storage(&mut self, variable: &Variable) {
        let holds = self.module.types.holds(variable.ty);
        let is_own = matches!(
            variable.storage,
            Storage::Local | Storage::Private | Storage::Const | Storage::Shared
        );
        let element = self.module.types.innermost(variable.ty);
        if holds.contains(Holds::UNSTORABLE) && (!is_own || variable.storage == Storage::Shared) {
            self.refuse_unstorable(variable.ty, variable.span);
        } else if self.module.types.is_intrinsic(element) || variable.storage == Storage::Intrinsic
        {
            // Only SPIR-V's own rules apply.
        } else if matches!(element, Type::Image(image) if image.class == crate::ImageClass::Tile)
            != (variable.storage == Storage::TileImage)
        {
            self.add(
                codes::OPAQUE_MISUSE.at(
                    variable.span,
                    "`tileImageEXT` and `attachmentEXT` go only with each other",
                ),
            );
        } else if element.is_ray_state() {
            if !matches!(variable.storage, Storage::Local | Storage::Private)
                || variable.initializer.is_some()
            {
                self.add(codes::OPAQUE_MISUSE.at(
                    variable.span,
                    format!(
                        "a `{}` takes no storage qualifier and no initializer",
                        self.type_name(element)
                    ),
                ));
            }
        } else if holds.contains(Holds::OPAQUE)
            && !matches!(variable.storage, Storage::Uniform | Storage::TileImage)
        {
            let message = format!(
                "`{}` is opaque, so it can only be a uniform or a parameter",
                self.type_name(variable.ty)
            );
            self.add(codes::OPAQUE_MISUSE.at(variable.span, message));
        } else if let Some(kind) = element.scalar().filter(|kind| is_own && kind.bits() < 32) {
            self.require(
                feature::values(kind),
                variable.span,
                &format!("`{}` outside buffers", self.type_name(variable.ty)),
            );
        }
    }
}
