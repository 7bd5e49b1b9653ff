//! The generated Rust, C and TypeScript compile, and write the bytes that glslang's offsets call for.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::blocks::{self, Reflection, Variety};
use crate::conformance::judge::Judge;
use crate::conformance::{Report, Selection};
use crate::context::Context;
use crate::process::Run;

/// Gives every scalar of a block its own number.
struct Filler<'a> {
    reflection: &'a Reflection,
    /// The assignments, which read the same in Rust and C.
    statements: String,
    bytes: Vec<u8>,
    next: u32,
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

impl Filler<'_> {
    /// Fills the members of `owner`, and returns the same value as a TypeScript literal.
    fn record(&mut self, owner: &Value, path: &str, offset: usize) -> String {
        let members = self.reflection.members(owner).into_iter().flatten();
        let member = |member: &Value| {
            let name = member["name"].as_str().unwrap_or_default();
            let sizes: Vec<_> =
                member["array"].as_array().into_iter().flatten().rev().map(number).collect();
            format!(
                "{name}: {}",
                self.array(
                    member,
                    &sizes,
                    number(&member["array_stride"]),
                    &format!("{path}.{name}"),
                    offset + number(&member["offset"])
                )
            )
        };
        format!("{{{}}}", members.map(member).collect::<Vec<_>>().join(", "))
    }

    fn array(
        &mut self,
        member: &Value,
        sizes: &[usize],
        stride: usize,
        path: &str,
        offset: usize,
    ) -> String {
        let Some((&count, inner)) = sizes.split_first() else {
            return self.element(member, path, offset);
        };
        let ty = member["type"].as_str().unwrap_or_default();
        let is_padded = inner.is_empty()
            && !ty.starts_with('_')
            && !ty.contains("mat")
            && stride > bytes_of(ty) * digits(ty).first().unwrap_or(&1);
        let wrapper = if is_padded { ".value" } else { "" };
        let element = |at| {
            self.array(
                member,
                inner,
                stride / inner.first().unwrap_or(&1),
                &format!("{path}[{at}]{wrapper}"),
                offset + at * stride,
            )
        };
        format!("[{}]", (0..count).map(element).collect::<Vec<_>>().join(", "))
    }

    fn element(&mut self, member: &Value, path: &str, offset: usize) -> String {
        let ty = member["type"].as_str().unwrap_or_default();
        let places: Vec<_> = match digits(ty)[..] {
            _ if ty.starts_with('_') => return self.record(member, path, offset),
            [] => return self.scalar(ty, path, offset),
            [width] if ty.contains("vec") => (0..width)
                .map(|lane| (format!("{path}[{lane}]"), offset + lane * bytes_of(ty)))
                .collect(),
            ref size => {
                let entries = (0..size[0])
                    .flat_map(|column| (0..size[size.len() - 1]).map(move |row| (column, row)));
                let stored = entries.map(|(column, row)| {
                    if member["row_major"] == true { (row, column) } else { (column, row) }
                });
                stored
                    .map(|(i, j)| {
                        (
                            format!("{path}[{i}][{j}]"),
                            offset + i * number(&member["matrix_stride"]) + j * bytes_of(ty),
                        )
                    })
                    .collect()
            }
        };
        format!(
            "[{}]",
            places
                .iter()
                .map(|(path, offset)| self.scalar(ty, path, *offset))
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    fn scalar(&mut self, ty: &str, path: &str, offset: usize) -> String {
        self.next += 1;
        let (text, bytes) = match ty.as_bytes()[0] {
            b'i' | b'u' => (self.next.to_string(), self.next.to_le_bytes().to_vec()),
            b'd' => {
                (format!("{}.5", self.next), (f64::from(self.next) + 0.5).to_le_bytes().to_vec())
            }
            _ => (format!("{}.5", self.next), (self.next as f32 + 0.5).to_le_bytes().to_vec()),
        };
        self.bytes.resize(self.bytes.len().max(offset + bytes.len()), 0);
        self.bytes[offset..][..bytes.len()].copy_from_slice(&bytes);
        let _ = writeln!(self.statements, "{path} = {text};");
        text
    }
}

fn digits(ty: &str) -> Vec<usize> {
    ty.chars().filter_map(|it| it.to_digit(10)).map(|it| it as usize).collect()
}

fn bytes_of(ty: &str) -> usize {
    if ty.starts_with('d') { 8 } else { 4 }
}

/// The body of each host's program, which prints a line of hexadecimal for each block.
#[derive(Default)]
struct Programs {
    rust: String,
    c: String,
    typescript: String,
    expected: Vec<(String, String)>,
}

fn programs(reflection: &Reflection) -> Programs {
    let mut programs = Programs::default();
    for block in reflection.blocks() {
        let name = block["name"].as_str().unwrap_or_default();
        let mut filler =
            Filler { reflection, statements: String::new(), bytes: Vec::new(), next: 0 };
        let literal = filler.record(block, "v", 0);
        let fill = filler.statements;
        programs.rust += &format!(
            "unsafe {{ let mut v: {name} = std::mem::zeroed(); {fill} for byte in std::slice::from_raw_parts((&raw const v).cast::<u8>(), size_of::<{name}>()) {{ print!(\"{{byte:02x}}\"); }} println!(); }}\n"
        );
        programs.c += &format!(
            "{{ static {name} v; {fill} for (size_t i = 0; i < sizeof v; i++) {{ printf(\"%02x\", ((unsigned char *)&v)[i]); }} puts(\"\"); }}\n"
        );
        programs.typescript += &format!(
            "{{ const b = new ArrayBuffer(sizeOf{name}); write{name}(b, {literal}); console.log(Array.from(new Uint8Array(b), x => x.toString(16).padStart(2, '0')).join('')); }}\n"
        );
        programs.expected.push((
            name.to_owned(),
            filler.bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        ));
    }
    programs
}

pub fn host_types(context: &Context, selection: &Selection) -> Result<Report> {
    let judge = Judge::with_mesa(context)?;
    let tsc = context.tools.npm("typescript", &["typescript@5.9.3"])?.join("typescript/bin/tsc");
    let mut cases = Vec::new();
    for seed in
        (0..if selection.full { 8 } else { 2 }).map(|number| selection.seed * 10_000 + number)
    {
        let source = judge.file("comp", &blocks::shader(seed, Variety::Fillable))?;
        let programs = programs(&Reflection::of(&judge, &source)?);
        let types =
            |language| context.swizzle().args(["layout", "--emit", language]).arg(&source).text();
        let rust =
            judge.file("rs", &format!("{}fn main() {{ {} }}", types("rust")?, programs.rust))?;
        let header = judge.file("h", &types("c")?)?;
        let c = judge.file(
            "c",
            &format!(
                "#include {header:?}\n#include <stdio.h>\nint main(void) {{ {} }}",
                programs.c
            ),
        )?;
        let typescript = judge.file("ts", &(types("ts")? + &programs.typescript))?;
        Command::new(&tsc)
            .args(["--strict", "--target", "es2020", "--module", "commonjs"])
            .arg(&typescript)
            .text()?;
        let outputs = [
            run_compiled(
                Command::new("rustc").args([
                    "--edition",
                    "2021",
                    "-D",
                    "warnings",
                    "-A",
                    "dead_code",
                ]),
                &rust,
            )?,
            run_compiled(Command::new("cc").args(["-std=c11", "-Wall", "-Werror"]), &c)?,
            Command::new("node").arg(typescript.with_extension("js")).text()?,
        ];
        for (position, (name, expected)) in programs.expected.iter().enumerate() {
            cases.push((
                format!("seed-{seed}-{name}"),
                agree(
                    outputs.each_ref().map(|it| it.lines().nth(position).unwrap_or_default()),
                    expected,
                ),
            ));
        }
    }
    Ok(Report::of(cases))
}

fn run_compiled(compiler: &mut Command, source: &Path) -> Result<String> {
    let program = source.with_extension("bin");
    compiler.arg(source).arg("-o").arg(&program).text()?;
    Command::new(program).text()
}

/// `expected` ends at the last scalar, and the padding after it must be zeros.
fn agree([rust, c, typescript]: [&str; 3], expected: &str) -> Result<()> {
    ensure!(rust == c && c == typescript, "Rust wrote {rust}, C {c} and TypeScript {typescript}");
    ensure!(
        rust.strip_prefix(expected).is_some_and(|tail| tail.bytes().all(|it| it == b'0')),
        "all wrote {rust}, not {expected}"
    );
    Ok(())
}
