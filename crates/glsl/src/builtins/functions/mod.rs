//! The tables of built-in functions.
//!
//! A row reads `gate, domain => result (name: pattern, …) = lowering;`.

use super::BuiltinFunction;
use super::name_table::{NameTable, name_table};

macro_rules! functions {
    ($(
        #[doc = $doc:literal]
        $name:ident { $($gate:expr, $over:expr => $result:ident ($($parameter:ident: $pattern:expr),*) = $lowering:expr;)+ }
    )*) => {
        pub(super) static FUNCTIONS: &[BuiltinFunction] = &[$(BuiltinFunction {
            name: stringify!($name),
            doc: $doc,
            signatures: &[$(Signature {
                gate: $gate,
                over: $over,
                result: $result,
                parameters: &[$($pattern),*],
                names: stringify!($($parameter)*),
                lowering: $lowering,
            }),+],
        }),*];
    };
}

mod bits;
mod legacy_texture;
mod math;
mod memory;
mod notation;
mod ray;
mod stage;
mod subgroup;
mod texture;

static GROUPS: [&[BuiltinFunction]; 8] = [
    math::FUNCTIONS,
    bits::FUNCTIONS,
    texture::FUNCTIONS,
    legacy_texture::FUNCTIONS,
    memory::FUNCTIONS,
    stage::FUNCTIONS,
    subgroup::FUNCTIONS,
    ray::FUNCTIONS,
];

static NAMES: NameTable<1024> = name_table!(GROUPS);

/// The built-in function of this name, in any version.
pub fn function(name: &str) -> Option<&'static BuiltinFunction> {
    NAMES.candidates(name).map(|(group, index)| &GROUPS[group][index]).find(|it| it.name == name)
}

/// Every built-in function, of any version.
pub fn functions() -> impl Iterator<Item = &'static BuiltinFunction> {
    GROUPS.into_iter().flatten()
}
