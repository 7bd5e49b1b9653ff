//! Declaring again what exists: built-in variables and blocks, and `invariant x;`.

use spirv::{BuiltIn, ExecutionMode};
use swizzle_core::Span;

use super::Checker;
use super::qualifier::{Form, Written};
use super::scope::Meaning;
use super::types::BaseType;
use crate::ast::{self, Declarator, Name};
use crate::builtins::{self, BuiltinType, BuiltinVariable, Kind, Length, PerVertex};
use crate::language::feature;
use crate::{
    ArraySize, Block, Extension, Flags, Gate, Layout, LayoutKey, Qualifiers, Stages, Storage,
    StructId, Type, Usage, Variable, VariableId, codes,
};

/// Whether a declaration may repeat `row`, to give it a size, an interpolation or a layout.
fn redeclaration_gate(row: &BuiltinVariable) -> Option<Gate> {
    use crate::Extension::*;
    Some(match (row.spirv, row.ty, row.kind) {
        (_, BuiltinType::Array(_, Length::UpTo(_) | Length::Open | Length::PerVertex), _)
        | (Some(BuiltIn::SampleMask | BuiltIn::FragStencilRefEXT), ..) => Gate::ALWAYS,
        (Some(BuiltIn::Layer), ..) => Gate::with(&[NV_viewport_array2, NV_stereo_view_rendering]),
        (Some(BuiltIn::FragCoord), ..) => Gate::desktop(150).or(&[ARB_fragment_coord_conventions]),
        (Some(BuiltIn::FragDepth), ..) => feature::CONSERVATIVE_DEPTH,
        (Some(BuiltIn::Position | BuiltIn::PointSize), ..) => {
            Gate::with(&[ARB_separate_shader_objects])
        }
        (None, _, Kind::Member(_)) if row.name.ends_with("Color") => Gate::desktop(130),
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    /// The type, qualifiers and usage of the variable or member that `meaning` is.
    fn parts_of(
        &mut self,
        meaning: Meaning,
    ) -> Option<(Storage, &mut Type, &mut Qualifiers, Usage)> {
        match meaning {
            Meaning::Variable(id) => {
                let variable = &mut self.module.variables[id];
                Some((variable.storage, &mut variable.ty, &mut variable.qualifiers, variable.usage))
            }
            Meaning::Member(id, index) => {
                let (storage, block) =
                    (self.module[id].storage, self.module.types.block(self.module[id].ty)?);
                let member = &mut self.module.types[block].members[index as usize];
                Some((storage, &mut member.ty, &mut member.qualifiers, member.usage))
            }
            _ => None,
        }
    }

    /// `invariant a, b;` and `precise a;`
    pub(super) fn requalify(&mut self, written: Written, names: &[Name]) {
        let flags = written.qualifiers.flags;
        if let ([name], true) = (names, written.qualifiers.layout.has(LayoutKey::BufferReference)) {
            return self.announce_reference(written, *name);
        } else if let ([name], Some(item)) =
            (names, written.qualifiers.layout.item(LayoutKey::ConstantId))
            && let Some(constant) = self.unused_builtin_constant(*name)
        {
            self.check_qualifiers(
                &written,
                Storage::Const,
                Form::Variable,
                self.module[constant].ty,
            );
            self.module.variables[constant].qualifiers.layout.set(item);
            return self.check_resource(constant);
        } else if written.list.len() != (flags & (Flags::INVARIANT | Flags::PRECISE)).iter().count()
        {
            return self.requalify_with_type(&written, names);
        }
        for &name in names {
            let Some(meaning) =
                self.unit.scopes.lookup(name.symbol).or_else(|| self.builtin_variable(name))
            else {
                self.undeclared(name, "variable");
                continue;
            };
            self.note_meaning(name.span, meaning);
            let is_misplaced = !self.unit.scopes.is_global()
                && (flags.contains(Flags::INVARIANT)
                    || self.unit.scopes.own_binding(name.symbol).is_none());
            let Some((storage, &mut ty, qualifiers, usage)) =
                self.parts_of(meaning).filter(|_| !is_misplaced)
            else {
                self.add(
                    codes::BAD_REDECLARATION.at(
                        name.span,
                        "only a variable of this same scope can be given a qualifier",
                    ),
                );
                continue;
            };
            qualifiers.flags |= flags;
            self.check_qualifiers(&written, storage, Form::Variable, ty);
            if usage.contains(Usage::NAMED) {
                self.add(codes::BAD_REDECLARATION.at(
                    name.span,
                    format!(
                        "`{}` is given a qualifier after it has been used",
                        self.name(name.symbol)
                    ),
                ));
            } else if flags.contains(Flags::INVARIANT)
                && self.language.is_es()
                && self.name(name.symbol) == "gl_FrontFacing"
            {
                self.add(
                    codes::MISPLACED_QUALIFIER
                        .at(name.span, "`gl_FrontFacing` cannot be `invariant`"),
                );
            }
        }
    }

    /// The built-in constant `name`, which is about to get an id or a value.
    fn unused_builtin_constant(&mut self, name: Name) -> Option<VariableId> {
        let Some(meaning @ Meaning::Variable(id)) = self.builtin_variable(name) else {
            return None;
        };
        let Variable { builtin, usage, .. } = self.module[id];
        if !matches!(builtin?.kind, Kind::Constant(_)) {
            return None;
        } else if usage.contains(Usage::NAMED) {
            let message =
                format!("`{}` is redeclared after it has been used", self.name(name.symbol));
            self.add(codes::BAD_REDECLARATION.at(name.span, message));
        }
        self.note_meaning(name.span, meaning);
        Some(id)
    }

    /// Qualifiers and a name that is no variable being requalified: a type alone, or a slip.
    fn requalify_with_type(&mut self, written: &Written, names: &[Name]) {
        match (names, names.first().and_then(|it| self.unit.scopes.lookup(it.symbol))) {
            ([name], Some(Meaning::Type(_))) => self.add(
                codes::EMPTY_DECLARATION.at(name.span, "this names a type and declares nothing"),
            ),
            _ => {
                self.unit.excused.extend(names.iter().map(|it| it.symbol));
                self.add(codes::UNEXPECTED_TOKEN.at(
                    names.first().map_or(written.list[0].span, |it| it.span),
                    "a type is missing before this name",
                ));
            }
        }
    }

    /// Returns whether the declarator names a built-in variable.
    pub(super) fn redeclare_builtin(
        &mut self,
        written: &Written,
        storage: Storage,
        ty: Type,
        declarator: &Declarator,
    ) -> bool {
        let name = declarator.name;
        let is_decorated = written.qualifiers.layout.intrinsics().next().is_some();
        let Some(row) = self.builtin_row(name.symbol).filter(|_| !is_decorated) else {
            return false;
        };
        // The one constant that is a `bool` is a switch for the shader to set.
        if let (Type::BOOL, BuiltinType::Plain(Type::BOOL), Some(value)) =
            (ty, row.ty, declarator.initializer)
            && let Some(constant) = self.unused_builtin_constant(name)
        {
            let value = self.condition(value, "this constant");
            if self.module.value_of(value).is_none() {
                self.add(
                    codes::CONSTANT_REQUIRED.at(self.span(value), "this must be `true` or `false`"),
                );
            }
            self.module.variables[constant].initializer = Some(value);
            self.module.variables[constant].qualifiers.layout = written.qualifiers.layout.clone();
            return true;
        }
        let Some(gate) = redeclaration_gate(row).filter(|_| declarator.initializer.is_none())
        else {
            self.add(codes::BAD_REDECLARATION.at(
                name.span,
                format!("`{}` is built in, and cannot be declared again", row.name),
            ));
            return true;
        };
        self.require(&gate, name.span, &format!("redeclarations of `{}`", row.name));
        let Some(meaning) = self.builtin_variable(name) else { return true };
        self.note_meaning(name.span, meaning);
        let is_first = self.unit.redeclared.insert(name.symbol);
        let is_in_redeclared_block =
            matches!(meaning, Meaning::Member(block, _) if !self.module[block].span.is_none());
        let Some((own_storage, &mut own, qualifiers, usage)) = self.parts_of(meaning) else {
            return true;
        };
        let earlier = std::mem::replace(&mut qualifiers.layout, written.qualifiers.layout.clone());
        qualifiers.flags |= written.qualifiers.flags;
        let covers = |one: &Layout, other: &Layout| other.items().iter().all(|it| one.has(it.key));
        let is_same_layout = covers(&earlier, &written.qualifiers.layout)
            && covers(&written.qualifiers.layout, &earlier);
        let problem = if storage != own_storage {
            format!("`{}` is an `{}` here", row.name, own_storage.keyword())
        } else if is_in_redeclared_block {
            format!("`{}` was already redeclared in its block", row.name)
        } else if is_first && usage.contains(Usage::NAMED) && !matches!(own, Type::Array(_)) {
            format!("`{}` is redeclared after it has been used", row.name)
        } else if !is_first && !is_same_layout {
            format!("`{}` was redeclared with another layout before", row.name)
        } else {
            let sized = self.redeclared_type(row, own, ty, name.span);
            if let Some((_, own, ..)) = self.parts_of(meaning) {
                *own = sized;
            }
            self.check_builtin_layout(row, storage, &written.qualifiers.layout);
            return true;
        };
        self.add(codes::BAD_REDECLARATION.at(name.span, problem));
        true
    }

    /// The type that `row` has after a declaration as `written`, where it was `own`.
    fn redeclared_type(
        &mut self,
        row: &BuiltinVariable,
        own: Type,
        written: Type,
        span: Span,
    ) -> Type {
        let types = &self.module.types;
        let (size, count) = (types.as_array(own).map(|it| it.size), types.length(written));
        let is_alike = size.is_some()
            && types.element(own) == types.element(written)
            && matches!(written, Type::Array(_));
        match (row.size_limit().map(|name| self.limit(name)), count) {
            _ if own == written || written.is_error() || (is_alike && count.is_none()) => {}
            (Some(most), Some(count)) if is_alike && count > most => self.add(
                codes::ARRAY_SIZE.at(span, format!("`{}` has at most {most} elements", row.name)),
            ),
            _ if is_alike && matches!(size, Some(ArraySize::Implicit { .. })) => {
                return self.resized(own, written, span);
            }
            _ => self.add(codes::BAD_REDECLARATION.at(
                span,
                format!(
                    "`{}` is `{}`, not `{}`",
                    row.name,
                    self.type_name(own),
                    self.type_name(written)
                ),
            )),
        }
        own
    }

    fn check_builtin_layout(&mut self, row: &BuiltinVariable, storage: Storage, layout: &Layout) {
        for &item in layout.items() {
            match (item.key, row.spirv) {
                (LayoutKey::Depth(Some(ExecutionMode::DepthUnchanged)), _)
                    if self.language.target.is_webgl() =>
                {
                    self.add(
                        codes::WEBGL_RESTRICTION
                            .at(item.span, "WebGL does not have `depth_unchanged`"),
                    );
                }
                (
                    LayoutKey::OriginUpperLeft | LayoutKey::PixelCenterInteger,
                    Some(BuiltIn::FragCoord),
                )
                | (LayoutKey::Mode(_), Some(BuiltIn::FragStencilRefEXT))
                | (LayoutKey::Depth(_), Some(BuiltIn::FragDepth)) => {
                    self.set_stage_layout(storage, item);
                }
                (
                    LayoutKey::XfbBuffer
                    | LayoutKey::XfbOffset
                    | LayoutKey::XfbStride
                    | LayoutKey::Stream
                    | LayoutKey::Decoration(_),
                    _,
                ) => {}
                _ => self.add(codes::MISPLACED_LAYOUT.at(
                    item.span,
                    format!("`{}` does not apply to `{}`", item.key.name(), row.name),
                )),
            }
        }
    }

    /// The built-in block of this name and storage, and the row of its instance if it has one.
    fn builtin_block(
        &self,
        name: &str,
        storage: Storage,
    ) -> Option<(PerVertex, Option<&'static BuiltinVariable>)> {
        let instance = builtins::variables().find_map(|row| match (row.ty, row.kind) {
            (BuiltinType::Array(&BuiltinType::Block(block), _), Kind::Variable(own, _))
                if own == storage && block.block_name() == name && self.allows(&row.gate) =>
            {
                Some((block, Some(row)))
            }
            _ => None,
        });
        let nameless = match storage {
            Storage::Output if self.language.is_stage(Stages::VERTEX_OUTPUT) => {
                Some(PerVertex::Vertex)
            }
            Storage::Input
                if self.language.is_stage(Stages::FRAGMENT)
                    && self.allows(&feature::FIXED_FUNCTION) =>
            {
                Some(PerVertex::Fragment)
            }
            _ => None,
        };
        instance.or(nameless.filter(|it| it.block_name() == name).map(|block| (block, None)))
    }

    /// The specification of mesh shaders shows its block with a member of another extension. So
    /// that gets copied, and without the extension glslang leaves it out.
    pub(super) fn leaves_out_member(&mut self, block: StructId, member: Name) -> bool {
        let name = self.name(member.symbol);
        let is_left_out = name == "gl_PrimitiveShadingRateEXT"
            && self.module[block].name.map(|it| self.name(it))
                == Some(PerVertex::MeshPrimitive.block_name())
            && !self.language.extensions.has(Extension::EXT_fragment_shading_rate);
        if is_left_out {
            let message = format!("`{name}` is no member without `GL_EXT_fragment_shading_rate`");
            self.add(self.language.strict(&codes::BAD_REDECLARATION).at(member.span, message));
        }
        is_left_out
    }

    /// Returns whether `name` is that of a built-in block.
    pub(super) fn redeclare_block(
        &mut self,
        written: &Written<'a>,
        storage: Storage,
        name: Name,
        body: &'a ast::Members,
        instance: Option<&Declarator>,
    ) -> bool {
        let Some((block, row)) = self.builtin_block(self.name(name.symbol), storage) else {
            return false;
        };
        // What is passed through needs no name, and has one value for the whole primitive.
        let row = row.filter(|_| {
            instance.is_some() || !written.qualifiers.flags.contains(Flags::PASSTHROUGH)
        });
        if instance.map(|it| (self.name(it.name.symbol), it.dimensions.len()))
            != row.map(|row| (row.name, 1))
        {
            let wanted = row.map_or("no instance name".into(), |row| {
                format!("the instance name `{}[]`", row.name)
            });
            self.add(codes::BAD_REDECLARATION.at(
                instance.map_or(name.span, |it| it.span),
                format!("here `{}` takes {wanted}", block.block_name()),
            ));
            return true;
        }
        let nameless =
            self.nameless_builtin_block(block).filter(|&it| self.module[it].storage == storage);
        let existing =
            instance.map_or(nameless, |it| self.unit.scopes.slot(it.name.symbol).builtin_variable);
        if existing.is_some() {
            self.add(codes::BAD_REDECLARATION.at(
                name.span,
                format!(
                    "`{}` is redeclared after it has been used or redeclared",
                    block.block_name()
                ),
            ));
            return true;
        }
        let id = self.module.types.declare(
            Some(name.symbol),
            name.span,
            Some(Block::new(storage, None)),
        );
        let members = self.members(id, body, |this, written, member| {
            this.check_qualifiers(written, storage, Form::Member, member.ty);
            member.builtin = builtins::per_vertex_members(block, &this.language)
                .find(|row| row.name == this.name(member.name));
            let Some(row) = member.builtin else {
                return this.add(codes::BAD_REDECLARATION.at(
                    member.span,
                    format!("`{}` has no member `{}`", block.block_name(), this.name(member.name)),
                ));
            };
            if this.is_for_spirv() && !row.is_in_spirv() {
                this.add(
                    codes::NOT_IN_SPIRV
                        .at(member.span, format!("SPIR-V does not have `{}`", row.name)),
                );
            }
            let own = this.builtin_type(row.ty, storage);
            let written_type = this.sized_for_views(member.ty, member.qualifiers.flags, 0);
            member.ty =
                match row.is_per_view() && this.sized_like(own, written_type) == written_type {
                    true => written_type,
                    false => this.redeclared_type(row, own, member.ty, member.span),
                };
            this.check_builtin_layout(row, storage, &member.qualifiers.layout);
        });
        self.module.types.define(id, members, body.span);
        let base =
            BaseType { element: Type::Struct(id), sizes: Default::default(), span: name.span };
        let ty = self.declared_type(&base, instance.map_or(&[], |it| &it.dimensions));
        let mut variable = Variable {
            builtin: row,
            span: name.span,
            ..Variable::new(instance.map(|it| it.name), ty, storage, written.qualifiers.clone())
        };
        if let Some(Kind::Variable(_, flags)) = row.map(|row| row.kind) {
            variable.qualifiers.flags |= flags;
        }
        let variable = self.add_builtin(variable);
        self.unit.builtin_blocks.extend(
            (row.is_none() && !written.qualifiers.flags.contains(Flags::PASSTHROUGH))
                .then_some((block, variable)),
        );
        true
    }
}
