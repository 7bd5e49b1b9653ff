//! A header for C11 and C++11.

use std::fmt::{Result, Write};

use swizzle_core::ScalarKind::{self, *};

use super::{HostType, Plan, Slot};
use crate::block::Shape;

pub(super) const RESERVED: &str = "alignas alignof and and_eq auto bitand bitor catch char compl concept consteval constexpr
    constinit const_cast decltype delete dynamic_cast explicit export friend mutable new noexcept not not_eq nullptr operator
    or or_eq private protected register reinterpret_cast requires restrict signed static_assert static_cast struct
    thread_local throw try typeid typename typeof virtual wchar_t xor xor_eq
    NULL assert errno offsetof linux unix near far size_t ptrdiff_t
    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

fn scalar(kind: ScalarKind) -> String {
    match kind {
        F32 => "float".into(),
        F64 => "double".into(),
        _ => format!("{}int{}_t", if kind.is_signed() { "" } else { "u" }, 8 * kind.bytes()),
    }
}

/// The declaration of `declarator` as a `shape`.
fn declare(plan: &Plan, shape: &Shape, declarator: &str) -> String {
    match *shape {
        Shape::Vector(kind, 1) => format!("{} {declarator}", scalar(kind)),
        Shape::Vector(kind, width) => format!("{} {declarator}[{width}]", scalar(kind)),
        Shape::Matrix { kind, count, stride, .. } => {
            format!("{} {declarator}[{count}][{}]", scalar(kind), stride / kind.bytes())
        }
        // In scalar layout the last element has no padding after it.
        Shape::Array { count: Some(count), stride, size, .. } if size < count * stride => {
            format!("uint8_t {declarator}[{size}]")
        }
        Shape::Array { ref element, count, stride, .. } => {
            let declarator =
                format!("{declarator}[{}]", count.map_or(String::new(), |count| count.to_string()));
            match stride - element.size() {
                0 => declare(plan, element, &declarator),
                padding => format!(
                    "struct {{ {}; uint8_t _padding[{padding}]; }} {declarator}",
                    declare(plan, element, "value")
                ),
            }
        }
        Shape::Struct(ref record) => format!("struct {} {declarator}", plan.name_of(record)),
    }
}

pub(super) fn write(out: &mut String, plan: &Plan) -> Result {
    writeln!(out, "#pragma once\n\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>")?;
    plan.types.iter().try_for_each(|ty| write_type(out, plan, ty))
}

fn write_type(out: &mut String, plan: &Plan, ty: &HostType) -> Result {
    let (name, slots) = (&ty.name, plan.slots(ty.record));
    writeln!(out, "\n// {}", ty.description())?;
    if let Some((field, element, stride)) = ty.open_array() {
        writeln!(
            out,
            "// `{}` follows: any number of `{}`, {stride} bytes apart.",
            field.name,
            declare(plan, element, "element")
        )?;
    }
    // C has no struct without fields.
    if slots.is_empty() {
        return Ok(());
    }
    let (push, pop) = if ty.needs_packing() {
        ("#pragma pack(push, 1)\n", "#pragma pack(pop)\n")
    } else {
        ("", "")
    };
    writeln!(out, "{push}typedef struct {name} {{")?;
    for slot in &slots {
        match slot {
            Slot::Field(name, field) => {
                writeln!(out, "    {}; // {}", declare(plan, &field.shape, name), field.type_name)?
            }
            Slot::Padding(name, size) => writeln!(out, "    uint8_t {name}[{size}];")?,
        }
    }
    writeln!(
        out,
        "}} {name};\n{pop}static_assert(sizeof({name}) == {}, \"the size of {name}\");",
        ty.record.size
    )?;
    for (field_name, field) in slots.iter().filter_map(Slot::as_field) {
        writeln!(
            out,
            "static_assert(offsetof({name}, {field_name}) == {}, \"the offset of {field_name}\");",
            field.offset
        )?;
    }
    Ok(())
}
