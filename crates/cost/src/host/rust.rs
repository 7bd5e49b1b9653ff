//! `#[repr(C)]` structs.

use std::fmt::{Result, Write};

use swizzle_core::ScalarKind::{self, *};

use super::{HostType, Plan, Slot};
use crate::block::Shape;

pub(super) const RESERVED: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static struct
    super trait true try type typeof unsafe unsized use virtual where while yield
    core Clone Copy Debug Padded f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 usize";

const PADDED: &str = "
/// An element of an array, and the padding up to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Padded<T, const N: usize> {
    pub value: T,
    pub _padding: [u8; N],
}

impl<T, const N: usize> Padded<T, N> {
    pub const fn new(value: T) -> Self {
        Padded { value, _padding: [0; N] }
    }
}
";

fn scalar(kind: ScalarKind) -> &'static str {
    match kind {
        I8 => "i8",
        U8 | E5M2 | E4M3 | E3M2 | E2M3 | E2M1 | UE8M0 | MxInt8 => "u8",
        I16 => "i16",
        U16 | F16 | BF16 => "u16",
        I32 => "i32",
        U32 | Bool => "u32",
        I64 => "i64",
        U64 => "u64",
        F32 => "f32",
        F64 => "f64",
    }
}

fn spell(plan: &Plan, shape: &Shape) -> String {
    match *shape {
        Shape::Vector(kind, 1) => scalar(kind).into(),
        Shape::Vector(kind, width) => format!("[{}; {width}]", scalar(kind)),
        Shape::Matrix { kind, count, stride, .. } => {
            format!("[[{}; {}]; {count}]", scalar(kind), stride / kind.bytes())
        }
        Shape::Array { ref element, count, stride, size } => match count {
            // In scalar layout the last element has no padding after it.
            Some(count) if size < count * stride => format!("[u8; {size}]"),
            count => format!("[{}; {}]", spell_element(plan, element, stride), count.unwrap_or(0)),
        },
        Shape::Struct(ref record) => plan.name_of(record).into(),
    }
}

fn spell_element(plan: &Plan, element: &Shape, stride: u32) -> String {
    match stride - element.size() {
        0 => spell(plan, element),
        padding => format!("Padded<{}, {padding}>", spell(plan, element)),
    }
}

pub(super) fn write(out: &mut String, plan: &Plan) -> Result {
    let mut types = String::new();
    plan.types.iter().try_for_each(|ty| write_type(&mut types, plan, ty))?;
    write!(out, "{}{types}", if types.contains("Padded<") { PADDED } else { "" })
}

fn write_type(out: &mut String, plan: &Plan, ty: &HostType) -> Result {
    let (name, slots) = (&ty.name, plan.slots(ty.record));
    writeln!(out, "\n/// {}", ty.description())?;
    writeln!(out, "#[repr(C{})]", if ty.needs_packing() { ", packed" } else { "" })?;
    writeln!(
        out,
        "#[derive(Clone, Copy, Debug)]\n#[allow(non_camel_case_types, non_snake_case)]\npub struct {name} {{"
    )?;
    for slot in &slots {
        match slot {
            Slot::Field(name, field) => writeln!(
                out,
                "    /// `{}`\n    pub {name}: {},",
                field.type_name,
                spell(plan, &field.shape)
            )?,
            Slot::Padding(name, size) => writeln!(out, "    pub {name}: [u8; {size}],")?,
        }
    }
    if let Some((field, element, stride)) = ty.open_array() {
        let element = spell_element(plan, element, stride);
        writeln!(
            out,
            "    // `{}` follows: any number of `{element}`, {stride} bytes each.",
            field.name
        )?;
    }
    writeln!(
        out,
        "}}\n\nconst _: () = {{\n    assert!(core::mem::size_of::<{name}>() == {});",
        ty.record.size
    )?;
    for (field_name, field) in slots.iter().filter_map(Slot::as_field) {
        writeln!(
            out,
            "    assert!(core::mem::offset_of!({name}, {field_name}) == {});",
            field.offset
        )?;
    }
    if let Some((_, element, stride)) = ty.open_array() {
        writeln!(
            out,
            "    assert!(core::mem::size_of::<{}>() == {stride});",
            spell_element(plan, element, stride)
        )?;
    }
    writeln!(out, "}};")
}
