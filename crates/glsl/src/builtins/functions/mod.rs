//! The tables of built-in functions.
//!
//! A row reads `gate, domain => result (name: pattern, …) = lowering;`.

use super::BuiltinFunction;
use super::name_table::{NameTable, name_table};

macro_rules! signature {
    ($gate:expr, $over:expr => $result:tt ($($parameter:ident: $pattern:expr),*) = $lowering:expr) => {
        Signature {
            gate: $gate,
            over: $over,
            #[allow(unused_parens)]
            result: $result,
            parameters: &[$($pattern),*],
            names: stringify!($($parameter)*),
            lowering: $lowering,
        }
    };
}

macro_rules! functions {
    ($(#[doc = $doc:literal] $name:ident { $($gate:expr, $over:expr => $result:tt $parameters:tt = $lowering:expr;)+ })*) => {
        functions! { FUNCTIONS: $(#[doc = $doc] $name { $(signature!($gate, $over => $result $parameters = $lowering),)+ })* }
    };
    ($table:ident: $(#[doc = $doc:literal] $name:ident { $($signature:expr,)+ })*) => {
        pub(super) static $table: &[BuiltinFunction] =
            &[$(BuiltinFunction { name: stringify!($name), doc: $doc, signatures: &[$($signature),+] }),*];
    };
}

mod atomic;
mod bits;
mod compact_float;
mod cooperative;
mod extended_math;
mod extended_texture;
mod hit_object;
mod legacy_texture;
mod math;
mod memory;
mod notation;
mod ray;
mod stage;
mod subgroup;
mod texture;
mod vendor_group;

static GROUPS: [&[BuiltinFunction]; 17] = [
    math::FUNCTIONS,
    bits::FUNCTIONS,
    texture::FUNCTIONS,
    legacy_texture::FUNCTIONS,
    memory::FUNCTIONS,
    atomic::IN_MEMORY,
    atomic::IN_IMAGES,
    atomic::FUNCTIONS,
    stage::FUNCTIONS,
    subgroup::FUNCTIONS,
    ray::FUNCTIONS,
    extended_math::FUNCTIONS,
    extended_texture::FUNCTIONS,
    compact_float::FUNCTIONS,
    cooperative::FUNCTIONS,
    vendor_group::FUNCTIONS,
    hit_object::FUNCTIONS,
];

static NAMES: NameTable<2048> = name_table!(GROUPS);

/// The built-in function of this name, in any version.
pub fn function(name: &str) -> Option<&'static BuiltinFunction> {
    NAMES.candidates(name).map(|(group, index)| &GROUPS[group][index]).find(|it| it.name == name)
}

/// Every built-in function, of any version.
pub fn functions() -> impl Iterator<Item = &'static BuiltinFunction> {
    GROUPS.into_iter().flatten()
}
