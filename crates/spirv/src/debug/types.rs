//! Types as the source has them.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::StorageClass;
use swizzle_core::{Number, ScalarKind, Span};
use swizzle_glsl::layout::Rules;
use swizzle_glsl::{ArraySize, ExprId, Packing, StructId, Type, TypeArgument};

use super::instruction::{DebugOp, flag};
use crate::declare::{Form, is_written};
use crate::writer::Writer;
use swizzle_ssa::Id;

/// The `Tag` of a `DebugTypeComposite`.
const STRUCTURE: u32 = 1;

/// A chain of buffer references has any length, so it is followed only inside this many structs.
const DEEPEST_REFERENCE: usize = 64;

#[derive(Default)]
pub struct Types {
    structs: FxHashMap<(StructId, Form), Id>,
    /// The blocks whose members are being described.
    open_blocks: FxHashSet<StructId>,
    depth: usize,
}

/// The `Encoding` of a `DebugTypeBasic`.
#[derive(Clone, Copy)]
enum Encoding {
    Unspecified = 0,
    Boolean = 2,
    Float = 3,
    Signed = 4,
    Unsigned = 6,
}

impl Writer<'_> {
    /// `form` gives the members of structs their offsets.
    pub(super) fn debug_type(&mut self, ty: Type, form: Form) -> Id {
        let types = &self.module.types;
        match ty {
            Type::Scalar(kind) => self.debug_scalar(kind),
            Type::Vector(kind, width) => {
                let operands = [self.debug_scalar(kind), self.uint(width.into())];
                self.unique_debug_declaration(DebugOp::DebugTypeVector, &operands)
            }
            // Its value is made of columns, in whatever order a buffer stores it.
            Type::Matrix { scalar, columns, rows } => {
                let operands = [
                    self.debug_type(Type::Vector(scalar, rows), form),
                    self.uint(columns.into()),
                    self.number(Number::bool(true)),
                ];
                self.unique_debug_declaration(DebugOp::DebugTypeMatrix, &operands)
            }
            Type::Array(_) => {
                let mut operands = vec![self.debug_type(types.innermost(ty), form)];
                operands.extend(types.dimensions(ty).map(|array| self.debug_length(array.size)));
                self.unique_debug_declaration(DebugOp::DebugTypeArray, &operands)
            }
            // A `DebugTypeVector` has at most four lanes.
            Type::Shaped(kind, shape) if types[shape].family.is_vector() => {
                let lanes = match types[shape].arguments[0] {
                    TypeArgument::Fixed(lanes) => self.uint(lanes),
                    TypeArgument::Specialized { value, default } => {
                        self.debug_specialized_length(value, default)
                    }
                };
                let operands = [self.debug_scalar(kind), lanes];
                self.unique_debug_declaration(DebugOp::DebugTypeArray, &operands)
            }
            Type::Struct(id) => self.debug_struct(id, form),
            Type::Reference(block) => self.debug_reference(block),
            _ => self.debug_opaque_type(&self.module.type_name(ty), Span::NONE, flag::PUBLIC),
        }
    }

    fn debug_scalar(&mut self, kind: ScalarKind) -> Id {
        let encoding = match kind {
            ScalarKind::Bool => Encoding::Boolean,
            // As `Float`, a debugger would take them for IEEE numbers of that width.
            _ if kind.is_compact_float() => Encoding::Unspecified,
            _ if kind.is_float() => Encoding::Float,
            _ if kind.is_signed() => Encoding::Signed,
            _ => Encoding::Unsigned,
        };
        let operands = [
            self.out.string(&self.module.type_name(Type::Scalar(kind))),
            self.uint(kind.bits()),
            self.uint(encoding as u32),
            self.uint(flag::NONE),
        ];
        self.unique_debug_declaration(DebugOp::DebugTypeBasic, &operands)
    }

    fn debug_length(&mut self, size: ArraySize) -> Id {
        match size {
            ArraySize::Specialized { size, default } => {
                self.debug_specialized_length(size, default)
            }
            _ => self.array_length(size).unwrap_or_else(|| self.uint(0)),
        }
    }

    /// The set takes only lengths of 32 bits or more, so a narrower one is given by its default.
    fn debug_specialized_length(&mut self, length: ExprId, default: u32) -> Id {
        let is_wide = self.module[length].ty.scalar().is_some_and(|kind| kind.bits() >= 32);
        if is_wide { self.specialized_value(length) } else { self.uint(default) }
    }

    fn debug_struct(&mut self, id: StructId, form: Form) -> Id {
        if let Some(&known) = self.debug.types.structs.get(&(id, form)) {
            return known;
        }
        let declaration = &self.module[id];
        // Where the driver chooses the layout, offsets only say in which order the members lie.
        let (rules, flags) = match form {
            Form::Laid(rules) => (rules, flag::PUBLIC),
            _ => (Rules::new(Packing::Scalar), flag::PUBLIC | flag::UNKNOWN_PHYSICAL_LAYOUT),
        };
        let (layout, flags) = (self.layouts.structure(id, rules), self.uint(flags));
        let name = self.out.string(declaration.name.map_or("", |name| &self.module[name]));
        let [source, line, column] = self.declared_at(declaration.span);
        let (tag, parent) = (self.uint(STRUCTURE), self.debug.compilation_unit);
        let size = self.bits_of(layout.size);
        let mut operands = vec![name, tag, source, line, column, parent, name, size, flags];

        self.debug.types.depth += 1;
        if declaration.block.is_some() {
            self.debug.types.open_blocks.insert(id);
        }
        for (member, placement) in declaration.members.iter().zip(&layout.members) {
            if !is_written(member) {
                continue;
            }
            let name = self.out.string(&self.module[member.name]);
            let ty = self.debug_type(member.ty, form.of_member(member));
            let [source, line, column] = self.declared_at(member.span);
            let (offset, size) =
                (self.bits_of(placement.offset), self.bits_of(placement.extent.size));
            operands.push(self.debug_declaration(
                DebugOp::DebugTypeMember,
                &[name, ty, source, line, column, offset, size, flags],
            ));
        }
        self.debug.types.open_blocks.remove(&id);
        self.debug.types.depth -= 1;

        let description = self.debug_declaration(DebugOp::DebugTypeComposite, &operands);
        self.debug.types.structs.insert((id, form), description);
        description
    }

    fn bits_of(&mut self, bytes: u32) -> Id {
        self.uint(bytes.saturating_mul(8))
    }

    /// A reference back to a block that is being described points to a declaration without members.
    /// To name the block itself would take an extension that the device has to support.
    fn debug_reference(&mut self, block: StructId) -> Id {
        let (state, form) = (&self.debug.types, self.form_of_block(block));
        let can_describe = !state.open_blocks.contains(&block) && state.depth < DEEPEST_REFERENCE;
        let pointee = if can_describe {
            self.debug_struct(block, form)
        } else {
            let name = self.module.type_name(Type::Struct(block));
            let flags = flag::PUBLIC | flag::FORWARD_DECLARATION;
            self.debug_opaque_type(&name, self.module[block].span, flags)
        };
        let class = self.uint(StorageClass::PhysicalStorageBuffer as u32);
        let operands = [pointee, class, self.uint(flag::NONE)];
        self.unique_debug_declaration(DebugOp::DebugTypePointer, &operands)
    }

    /// A composite with neither members nor a size. Its linkage name is one that no struct can have.
    fn debug_opaque_type(&mut self, name: &str, span: Span, flags: u32) -> Id {
        let [source, line, column] = self.declared_at(span);
        let operands = [
            self.out.string(name),
            self.uint(STRUCTURE),
            source,
            line,
            column,
            self.debug.compilation_unit,
            self.out.string(&format!("@{name}")),
            self.debug_none(),
            self.uint(flags),
        ];
        self.unique_debug_declaration(DebugOp::DebugTypeComposite, &operands)
    }
}
