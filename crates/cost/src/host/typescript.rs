//! Interfaces, and functions that write them into an `ArrayBuffer`.

use std::fmt::{Result, Write};

use swizzle_core::ScalarKind::{self, *};
use swizzle_glsl::MatrixOrder;

use super::{HostType, Plan};
use crate::block::Shape;

pub(super) const RESERVED: &str = "any arguments await bigint boolean catch debugger delete eval export extends finally function
    implements import instanceof let never new null number object package private protected string struct super symbol throw try
    typeof undefined unknown var with yield ArrayBufferLike ArrayLike DataView";

fn scalar(kind: ScalarKind) -> &'static str {
    match kind {
        Bool => "boolean",
        I64 | U64 => "bigint",
        _ => "number",
    }
}

fn spell(plan: &Plan, shape: &Shape) -> String {
    match *shape {
        Shape::Vector(kind, 1) => scalar(kind).into(),
        Shape::Vector(kind, _) | Shape::Matrix { kind, .. } => {
            format!("ArrayLike<{}>", scalar(kind))
        }
        Shape::Array { ref element, .. } => format!("ArrayLike<{}>", spell(plan, element)),
        Shape::Struct(ref record) => plan.name_of(record).into(),
    }
}

fn store_scalar(kind: ScalarKind, at: &str, value: &str) -> String {
    let bits = 8 * kind.bytes();
    match kind {
        Bool => format!("view.setUint32({at}, {value} ? 1 : 0, true);"),
        F32 | F64 => format!("view.setFloat{bits}({at}, {value}, true);"),
        _ => {
            let (big, sign) = (
                if bits == 64 { "Big" } else { "" },
                if kind.is_signed() { "Int" } else { "Uint" },
            );
            format!(
                "view.set{big}{sign}{bits}({at}, {value}{});",
                if bits == 8 { "" } else { ", true" }
            )
        }
    }
}

/// The statement that stores `value` at the byte offset `at`. `depth` numbers its loop counters.
fn store(plan: &Plan, shape: &Shape, at: &str, value: &str, depth: usize) -> String {
    let (i, j) = (format!("i{depth}"), format!("j{depth}"));
    let repeat = |counter: &str, count: &dyn std::fmt::Display| {
        format!("for (let {counter} = 0; {counter} < {count}; {counter}++)")
    };
    match *shape {
        Shape::Vector(kind, 1) => store_scalar(kind, at, value),
        Shape::Vector(kind, width) => format!(
            "{} {}",
            repeat(&i, &width),
            store_scalar(
                kind,
                &format!("{at} + {} * {i}", kind.bytes()),
                &format!("{value}[{i}]!")
            )
        ),
        Shape::Matrix { kind, count, width, stride, order } => {
            let entry = if order == MatrixOrder::RowMajor {
                format!("{count} * {j} + {i}")
            } else {
                format!("{width} * {i} + {j}")
            };
            let store = store_scalar(
                kind,
                &format!("{at} + {stride} * {i} + {} * {j}", kind.bytes()),
                &format!("{value}[{entry}]!"),
            );
            format!("{} {} {store}", repeat(&i, &count), repeat(&j, &width))
        }
        Shape::Array { ref element, count, stride, .. } => {
            let count = count.map_or(format!("{value}.length"), |count| count.to_string());
            format!(
                "{} {}",
                repeat(&i, &count),
                store(
                    plan,
                    element,
                    &format!("{at} + {stride} * {i}"),
                    &format!("{value}[{i}]!"),
                    depth + 1
                )
            )
        }
        Shape::Struct(ref record) => format!("store{}(view, {at}, {value});", plan.name_of(record)),
    }
}

pub(super) fn write(out: &mut String, plan: &Plan) -> Result {
    writeln!(out, "// A matrix is a flat list, column after column, however its block stores it.")?;
    plan.types.iter().try_for_each(|ty| write_type(out, plan, ty))
}

fn write_type(out: &mut String, plan: &Plan, ty: &HostType) -> Result {
    let (name, fields) = (&ty.name, &ty.record.fields);
    writeln!(out, "\n/** {} */\nexport interface {name} {{", ty.description())?;
    for field in fields {
        writeln!(
            out,
            "  /** `{}` at offset {} */\n  {}: {};",
            field.type_name,
            field.offset,
            field.name,
            spell(plan, &field.shape)
        )?;
    }
    writeln!(
        out,
        "}}\n\nfunction store{name}(view: DataView, at: number, value: {name}): void {{"
    )?;
    for field in fields {
        writeln!(
            out,
            "  {}",
            store(
                plan,
                &field.shape,
                &format!("at + {}", field.offset),
                &format!("value.{}", field.name),
                0
            )
        )?;
    }
    writeln!(out, "}}")?;
    if ty.block.is_some() {
        writeln!(out, "\nexport const sizeOf{name} = {};", ty.record.size)?;
        writeln!(out, "\n/** Writes `value` at `byteOffset`, and leaves the padding as it is. */")?;
        writeln!(
            out,
            "export function write{name}(buffer: ArrayBufferLike, value: {name}, byteOffset = 0): void {{"
        )?;
        writeln!(out, "  store{name}(new DataView(buffer), byteOffset, value);\n}}")?;
    }
    Ok(())
}
