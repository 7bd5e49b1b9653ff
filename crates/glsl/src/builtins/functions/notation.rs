//! The words that the tables are written in. Patterns are spelled as the types they stand for.
#![allow(non_upper_case_globals)]

pub(super) use spirv::{Capability as Cap, GlslStd450Op as Std, Op};
pub(super) use swizzle_core::ScalarKind::{self, *};

pub(super) use crate::ImageShape::{self, *};
pub(super) use crate::builtins::Lowering::{self, *};
pub(super) use crate::builtins::signature::{Domain, Form, Pattern, Presence, Scalar, Size};
pub(super) use crate::builtins::{
    BuiltinFunction, ByKind, InstructionSet as Set, Located, Marking, Role, Signature, TypeClass,
};
pub(super) use crate::language::Extension::*;
pub(super) use crate::language::feature::*;
pub(super) use crate::{Gate, ImageClass, Stages, Type, newer};

pub const ALL: Gate = Gate::ALWAYS;

pub const fn kinds(kinds: &'static [ScalarKind]) -> Domain {
    Domain { kinds, shapes: &[] }
}

/// Images of these shapes with texels of any kind.
pub const fn any(shapes: &'static [ImageShape]) -> Domain {
    Domain { kinds: &[F32, I32, U32, F16, I64, U64], shapes }
}

/// Images of these shapes with floating-point texels.
pub const fn of(shapes: &'static [ImageShape]) -> Domain {
    Domain { kinds: &[F32, F16], shapes }
}

/// For a signature in which `T` is `float`, or is not used.
pub const ONE: Domain = kinds(&[]);
/// The floats that have transcendental functions.
pub const SHORT_FLOATS: Domain = kinds(&[F32, F16]);
pub const FLOATS: Domain = kinds(&[F32, F64, F16]);
pub const SIGNED: Domain = kinds(&[I32, I64, I16, I8]);
pub const UNSIGNED: Domain = kinds(&[U32, U64, U16, U8]);
pub const INTS_32: Domain = kinds(&[I32, U32]);
pub const NUMBERS: Domain = kinds(&[F32, I32, U32, F64, I64, U64, F16, I16, U16, I8, U8]);
pub const BITWISE: Domain = kinds(&[I32, U32, Bool, I64, U64, I16, U16, I8, U8]);
pub const EVERY: Domain = kinds(&[Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64]);

pub const fn form(form: Form) -> Pattern {
    Pattern { form, role: Role::Value, presence: Presence::Always, array: 0 }
}

pub const fn exact(ty: Type) -> Pattern {
    form(Form::Exact(ty))
}

pub const fn lanes(kind: ScalarKind, width: u8) -> Pattern {
    exact(Type::with_width(kind, width))
}

pub const fn sized(kind: ScalarKind, size: Size) -> Pattern {
    form(Form::Lanes(Scalar::Is(kind), size))
}

pub const fn of_t(size: Size) -> Pattern {
    form(Form::Lanes(Scalar::T, size))
}

pub const fn role(role: Role, pattern: Pattern) -> Pattern {
    Pattern { role, ..pattern }
}

pub const fn out(pattern: Pattern) -> Pattern {
    role(Role::Out, pattern)
}

pub const fn constant(pattern: Pattern) -> Pattern {
    role(Role::Constant, pattern)
}

pub const fn optional(pattern: Pattern) -> Pattern {
    Pattern { presence: Presence::Optional, ..pattern }
}

pub const fn scoped(pattern: Pattern) -> Pattern {
    Pattern { presence: Presence::Scoped, ..pattern }
}

pub const fn class(class: TypeClass) -> Pattern {
    form(Form::Any(class))
}

pub const fn array(pattern: Pattern, count: u8) -> Pattern {
    Pattern { array: count, ..pattern }
}

/// The same instruction for every scalar kind.
pub const fn always(op: Op) -> ByKind {
    ByKind { float: op, signed: op, unsigned: op, bool: op }
}

pub const void: Pattern = exact(Type::Void);
pub const boolean: Pattern = lanes(Bool, 1);
pub const int: Pattern = lanes(I32, 1);
pub const uint: Pattern = lanes(U32, 1);
pub const int64: Pattern = lanes(I64, 1);
pub const uint64: Pattern = lanes(U64, 1);
pub const float: Pattern = lanes(F32, 1);
pub const vec2: Pattern = lanes(F32, 2);
pub const vec3: Pattern = lanes(F32, 3);
pub const vec4: Pattern = lanes(F32, 4);
pub const ivec2: Pattern = lanes(I32, 2);
pub const uvec2: Pattern = lanes(U32, 2);
pub const uvec4: Pattern = lanes(U32, 4);

pub const T: Pattern = of_t(Size::Is(1));
pub const Tvec4: Pattern = of_t(Size::Is(4));
/// A scalar or vector of `T`.
pub const genT: Pattern = of_t(Size::Any);
/// The same of the unsigned twin of a signed `T`.
pub const genTU: Pattern = form(Form::Lanes(Scalar::UnsignedT, Size::Any));
pub const genF: Pattern = sized(F32, Size::Any);
pub const genI: Pattern = sized(I32, Size::Any);
pub const genU: Pattern = sized(U32, Size::Any);
pub const genB: Pattern = sized(Bool, Size::Any);

pub const sampler: Pattern = form(Form::Image(ImageClass::Sampler));
pub const shadow: Pattern = form(Form::Image(ImageClass::Shadow));
pub const coordinate: Pattern = sized(F32, Size::Coordinate(0));
pub const projected: Pattern = sized(F32, Size::Coordinate(1));
pub const shadow_coordinate: Pattern = sized(F32, Size::ShadowCoordinate);
pub const texel: Pattern = sized(I32, Size::Texel);
pub const extent: Pattern = sized(I32, Size::Extent);
pub const bias: Pattern = optional(role(Role::Bias, float));
pub const lod: Pattern = role(Role::Lod, float);
pub const gradient: Pattern = role(Role::Gradient, sized(F32, Size::Dimensions));
pub const sample: Pattern = role(Role::Sample, int);
/// The sample, for those shapes that have several.
pub const any_sample: Pattern = Pattern { presence: Presence::Multisampled, ..sample };

pub const scope: Pattern = role(Role::Scope, int);
pub const storage: Pattern = role(Role::StorageSemantics, int);
pub const semantics: Pattern = role(Role::Semantics, int);
pub const rest: Pattern = optional(role(Role::Rest, class(TypeClass::Value)));

pub const SAMPLE: Lowering = Sample { projective: false };
pub const PROJECT: Lowering = Sample { projective: true };
pub const MULTISAMPLED: &[ImageShape] = &[D2Multisample, D2MultisampleArray];
