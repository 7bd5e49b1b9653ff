//! Built-in variables, which enter the module when a shader first names them.

use swizzle_core::{Number, ScalarKind, Span, Symbol};

use super::Checker;
use super::scope::Meaning;
use super::stage_layout::has_local_size;
use crate::ast::Name;
use crate::builtins::{self, BuiltinType, BuiltinVariable, Kind, Length, PerVertex};
use crate::{
    ArraySize, Block, Flags, Global, Member, Qualifiers, Refusal, Site, Storage, StructId, Type,
    Usage, Variable, VariableId, codes,
};

impl Checker<'_> {
    /// The row of the built-in variable `name` that exists here.
    pub(super) fn builtin_row(&self, name: Symbol) -> Option<&'static BuiltinVariable> {
        // glslang has the constants of extensions, enabled or not, and those of the old pipeline.
        let is_always_there = |row: &&BuiltinVariable| {
            self.language.follows_tool
                && matches!(row.kind, Kind::Constant(_))
                && row.gate.check(&self.language) != Err(Refusal::Stage)
        };
        let rows = || builtins::variables_named(self.name(name));
        rows().find(|row| self.allows(&row.gate)).or_else(|| rows().find(is_always_there))
    }

    pub(super) fn builtin_variable(&mut self, name: Name) -> Option<Meaning> {
        if let Some(known) = self.unit.scopes.slot(name.symbol).builtin_variable {
            return Some(Meaning::Variable(known));
        }
        if let Some(symbol) = self.vulkan_name(name.symbol) {
            return self.builtin_variable(Name { symbol, ..name });
        }
        let row = self.builtin_row(name.symbol)?;
        if self.is_for_spirv() && !row.is_in_spirv() {
            self.add(
                codes::NOT_IN_SPIRV.at(name.span, format!("SPIR-V does not have `{}`", row.name)),
            );
            return None;
        }
        let (storage, flags) = match row.kind {
            Kind::Member(block) => return self.builtin_member(block, name),
            Kind::Variable(storage, flags) => (storage, flags),
            Kind::Type => return Some(Meaning::Type(self.builtin_type(row.ty, Storage::Private))),
            Kind::Constant(_) | Kind::WorkgroupSize => (Storage::Const, Flags::empty()),
        };
        let ty = self.builtin_type(row.ty, storage);
        let initializer = match row.kind {
            Kind::Constant(lanes) => {
                let kind = ty.scalar().unwrap_or(ScalarKind::I32);
                let value = |(lane, &usual)| {
                    let set = self.options.limits.of_constant(row.name, lane);
                    Number::i32(set.unwrap_or(usual)).convert(kind)
                };
                let numbers: Vec<_> = lanes.iter().enumerate().map(value).collect();
                Some(self.constant(&numbers, ty, Span::NONE))
            }
            Kind::WorkgroupSize => {
                if !has_local_size(&self.module.input_layout) && self.language.stage.is_some() {
                    self.add(codes::MISSING_LAYOUT.at(
                        name.span,
                        "`gl_WorkGroupSize` is used before `layout(local_size_x = …) in;`",
                    ));
                }
                Some(self.workgroup_size(Span::NONE))
            }
            _ => None,
        };
        let variable = Variable::new(
            Some(Name { span: Span::NONE, ..name }),
            ty,
            storage,
            Qualifiers { flags, ..Qualifiers::default() },
        );
        Some(Meaning::Variable(self.add_builtin(Variable {
            initializer,
            builtin: Some(row),
            ..variable
        })))
    }

    pub(super) fn add_builtin(&mut self, variable: Variable) -> VariableId {
        let (name, storage) = (variable.name, variable.storage);
        let counts_vertices = matches!(
            variable.builtin,
            Some(BuiltinVariable { ty: BuiltinType::Array(_, Length::PerVertex), .. })
        );
        let id = self.module.variables.push(variable);
        if let Some(name) = name {
            self.unit.scopes.slot_mut(name).builtin_variable = Some(id);
        }
        if storage != Storage::Const {
            self.module.globals.push(Global { variable: id, site: Site::default() });
        }
        if storage == Storage::Output {
            self.apply_output_defaults(id);
        }
        if counts_vertices {
            self.size_per_vertex(id);
        }
        id
    }

    /// The variable of a block whose members a shader names directly, if it exists yet.
    pub(super) fn nameless_builtin_block(&self, block: PerVertex) -> Option<VariableId> {
        self.unit.builtin_blocks.iter().find(|it| it.0 == block).map(|it| it.1)
    }

    fn builtin_member(&mut self, block: PerVertex, name: Name) -> Option<Meaning> {
        let variable = self.nameless_builtin_block(block).unwrap_or_else(|| {
            let storage =
                if block == PerVertex::Fragment { Storage::Input } else { Storage::Output };
            let ty = self.builtin_type(BuiltinType::Block(block), storage);
            let variable =
                self.add_builtin(Variable::new(None, ty, storage, Qualifiers::default()));
            self.unit.builtin_blocks.push((block, variable));
            variable
        });
        let id = self.module.types.block(self.module[variable].ty)?;
        let position = self.unit.member_positions.get(&(id, name.symbol)).copied();
        if position.is_none() {
            let message = format!(
                "`{}` was left out when `{}` was redeclared",
                self.name(name.symbol),
                block.block_name()
            );
            self.add(
                codes::UNDECLARED
                    .at(name.span, message)
                    .label(self.module[id].span, "redeclared here"),
            );
        }
        Some(Meaning::Member(variable, position?))
    }

    /// The type of a built-in uniform, such as `gl_DepthRangeParameters`.
    pub(super) fn builtin_struct_named(&mut self, name: Name) -> Option<Type> {
        let text = Some(self.name(name.symbol)).filter(|it| it.starts_with("gl_"))?;
        let ty =
            builtins::variables().filter(|row| self.allows(&row.gate)).find_map(
                |row| match row.ty {
                    ty @ BuiltinType::Struct(known, _)
                    | BuiltinType::Array(&ty @ BuiltinType::Struct(known, _), _) => {
                        (known == text).then_some(ty)
                    }
                    _ => None,
                },
            )?;
        Some(self.builtin_type(ty, Storage::Uniform))
    }

    pub(super) fn builtin_type(&mut self, ty: BuiltinType, storage: Storage) -> Type {
        match ty {
            BuiltinType::Plain(ty) => ty,
            BuiltinType::Array(element, length) => {
                let size = match length {
                    Length::Fixed(count) => ArraySize::Fixed(count),
                    Length::Limit(name) => ArraySize::Fixed(self.limit(name).max(1)),
                    Length::UpTo(_) | Length::Open | Length::PerVertex => {
                        ArraySize::Implicit { used: 0 }
                    }
                };
                let element = self.builtin_type(*element, storage);
                self.module.types.array(element, size)
            }
            BuiltinType::Struct(name, fields) => {
                let name = self.names.intern(name);
                let known = self
                    .module
                    .types
                    .structs()
                    .find(|(_, it)| it.name == Some(name))
                    .map(|(id, _)| id);
                Type::Struct(known.unwrap_or_else(|| {
                    self.builtin_struct(
                        name,
                        None,
                        fields.iter().map(|&(name, ty)| (name, ty, None)).collect(),
                    )
                }))
            }
            BuiltinType::Block(block) => {
                let is_for_spirv = self.is_for_spirv();
                let rows = builtins::per_vertex_members(block, &self.language)
                    .filter(|row| !is_for_spirv || row.is_in_spirv())
                    .filter(|row| storage == Storage::Output || !row.is_viewport_mask());
                let members = rows
                    .map(|row| (row.name, self.builtin_type(row.ty, storage), Some(row)))
                    .collect();
                let name = self.names.intern(block.block_name());
                Type::Struct(self.builtin_struct(name, Some(Block::new(storage, None)), members))
            }
        }
    }

    fn builtin_struct(
        &mut self,
        name: Symbol,
        block: Option<Block>,
        fields: Vec<(&str, Type, Option<&'static BuiltinVariable>)>,
    ) -> StructId {
        let id = self.module.types.declare(Some(name), Span::NONE, block);
        let mut members = Vec::with_capacity(fields.len());
        for (name, ty, builtin) in fields {
            let name = self.names.intern(name);
            self.unit.member_positions.insert((id, name), members.len() as u32);
            members.push(Member {
                name,
                ty,
                qualifiers: Qualifiers::default(),
                builtin,
                usage: Usage::empty(),
                span: Span::NONE,
                site: Site::default(),
            });
        }
        self.module.types.define(id, members, Span::NONE);
        id
    }
}
