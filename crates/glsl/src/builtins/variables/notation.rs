//! The words that the tables are written in. A row reads `gate => kind, type, SPIR-V built-in;`.
#![allow(non_upper_case_globals)]

pub(super) use spirv::Capability as Cap;
use swizzle_core::ScalarKind::{self, *};

pub(super) use super::BuiltinType::{self, *};
pub(super) use super::{BuiltinVariable, Kind, Length, PerVertex};
pub(super) use crate::language::Extension::*;
pub(super) use crate::language::feature::*;
pub(super) use crate::{Flags, Gate, Stages, Storage, Type};

pub const ALL: Gate = Gate::ALWAYS;

pub const IN: Kind = Kind::Variable(Storage::Input, Flags::empty());
pub const OUT: Kind = Kind::Variable(Storage::Output, Flags::empty());
pub const UNIFORM: Kind = Kind::Variable(Storage::Uniform, Flags::empty());
pub const PER_VERTEX: Kind = Kind::Member(PerVertex::Vertex);

pub const fn is(lanes: &'static [i32]) -> Kind {
    Kind::Constant(lanes)
}

const fn lanes(kind: ScalarKind, width: u8) -> BuiltinType {
    Plain(Type::with_width(kind, width))
}

pub const fn matrix(columns: u8, rows: u8) -> BuiltinType {
    Plain(Type::Matrix { scalar: F32, columns, rows })
}

pub const boolean: BuiltinType = lanes(Bool, 1);
pub const int: BuiltinType = lanes(I32, 1);
pub const uint: BuiltinType = lanes(U32, 1);
pub const float: BuiltinType = lanes(F32, 1);
pub const vec2: BuiltinType = lanes(F32, 2);
pub const vec3: BuiltinType = lanes(F32, 3);
pub const vec4: BuiltinType = lanes(F32, 4);
pub const uint64: BuiltinType = lanes(U64, 1);
pub const ivec2: BuiltinType = lanes(I32, 2);
pub const ivec3: BuiltinType = lanes(I32, 3);
pub const uvec2: BuiltinType = lanes(U32, 2);
pub const uvec3: BuiltinType = lanes(U32, 3);
pub const uvec4: BuiltinType = lanes(U32, 4);

const CLIP_EXTENSIONS: &[crate::Extension] = &[EXT_clip_cull_distance, ANGLE_clip_cull_distance];
pub const CLIP: Gate = Gate::desktop(130).or(CLIP_EXTENSIONS);
pub const CULL: Gate = Gate::desktop(450).or(&[ARB_cull_distance]).or(CLIP_EXTENSIONS);
