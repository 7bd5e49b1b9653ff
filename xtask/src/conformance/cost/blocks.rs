//! Seeded random blocks lie where glslang's SPIR-V says that they do.

use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result};
use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::conformance::judge::Judge;
use crate::conformance::{Report, Selection, expect_equal};
use crate::context::Context;
use crate::process::Run;

const BLOCKS_PER_SHADER: usize = 25;

/// What a generated block may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    Everything,
    /// No `bool`, no run-time array and no `double` in a struct, so that one rule fills each host's type.
    Fillable,
}

struct Generator {
    random: Rng,
    variety: Variety,
    text: String,
    structs: usize,
}

/// A compute shader with the blocks `B0`, `B1` and so on.
pub fn shader(seed: u64, variety: Variety) -> String {
    let text = "#version 450\n#extension GL_EXT_scalar_block_layout : require\n".into();
    let mut generator = Generator { random: Rng::with_seed(seed), variety, text, structs: 0 };
    (0..BLOCKS_PER_SHADER).for_each(|number| generator.block(number));
    generator.text + "void main() {}\n"
}

impl Generator {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.random.usize(..options.len())]
    }

    fn element(&mut self, depth: usize) -> String {
        let mut scalars = vec![("float", ""), ("float", ""), ("int", "i"), ("uint", "u")];
        scalars
            .extend((depth == 0 || self.variety == Variety::Everything).then_some(("double", "d")));
        scalars.extend((self.variety == Variety::Everything).then_some(("bool", "b")));
        let (scalar, prefix) = scalars[self.random.usize(..scalars.len())];
        match self.random.u8(..10) {
            0 | 1 if depth < 2 => {
                let members: String = (0..self.random.usize(1..4))
                    .map(|at| format!(" {};", self.member(at, depth + 1)))
                    .collect();
                self.structs += 1;
                self.text += &format!("struct S{} {{{members} }};\n", self.structs);
                format!("S{}", self.structs)
            }
            2 | 3 if matches!(prefix, "" | "d") => {
                format!("{prefix}mat{}x{}", self.random.u8(2..5), self.random.u8(2..5))
            }
            0..6 => scalar.into(),
            _ => format!("{prefix}vec{}", self.random.u8(2..5)),
        }
    }

    fn member(&mut self, position: usize, depth: usize) -> String {
        let dimensions = self.pick(&["", "", "", "", "[1]", "[3]", "[2][3]"]);
        format!("{} m{position}{dimensions}", self.element(depth))
    }

    fn block(&mut self, number: usize) {
        let (storage, packing) =
            (self.pick(&["uniform", "buffer"]), self.pick(&["std140", "std430", "scalar"]));
        let mut members = String::new();
        for position in 0..self.random.usize(1..7) {
            // Each explicit offset is past all that can come before it.
            let offset =
                format!("layout(offset = {}) ", (position * 65536) + 32 * self.random.usize(..4));
            let may_skip = self.variety == Variety::Everything;
            let layout = self.pick(&[
                "",
                "",
                "",
                "",
                "",
                "layout(row_major) ",
                "layout(column_major) ",
                "layout(align = 64) ",
                if may_skip { &offset } else { "" },
            ]);
            members += &format!("    {layout}{};\n", self.member(position, 0));
        }
        if storage == "buffer" && self.variety == Variety::Everything && self.random.bool() {
            members += &format!("    {} rest[];\n", self.element(0));
        }
        let order = self.pick(&["", "", ", row_major"]);
        self.text += &format!(
            "layout({packing}{order}, binding = {number}) {storage} B{number} {{\n{members}}} b{number};\n"
        );
    }
}

/// What `spirv-cross` finds in glslang's SPIR-V for `source`.
pub struct Reflection(Value);

impl Reflection {
    pub fn of(judge: &Judge, source: &Path) -> Result<Reflection> {
        let module = judge.reference(source, "vulkan1.2")?;
        Ok(Reflection(serde_json::from_str(
            &Command::new("spirv-cross").arg(module).arg("--reflect").text()?,
        )?))
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Value> {
        ["ubos", "ssbos"].into_iter().filter_map(|kind| self.0[kind].as_array()).flatten()
    }

    /// The members of a block or a member, if its type has any.
    pub fn members(&self, owner: &Value) -> Option<&Vec<Value>> {
        self.0["types"][owner["type"].as_str()?]["members"].as_array()
    }
}

/// The facts that both sides state, with the members found by `members`.
fn placement<'v>(
    owner: &'v Value,
    members: &impl Fn(&'v Value) -> Option<&'v Vec<Value>>,
) -> Vec<Value> {
    let facts = |member: &'v Value| {
        let matrix = member.get("matrix_stride").map(|stride| (stride, &member["row_major"]));
        json!([
            member["name"],
            member["offset"],
            member["array_stride"],
            matrix,
            placement(member, members)
        ])
    };
    members(owner).into_iter().flatten().map(facts).collect()
}

pub fn offsets(context: &Context, selection: &Selection) -> Result<Report> {
    let judge = Judge::with_mesa(context)?;
    let compare = |number: u64| {
        let seed = selection.seed * 10_000 + number;
        let source = judge.file("comp", &shader(seed, Variety::Everything))?;
        let theirs = Reflection::of(&judge, &source)?;
        let ours: Vec<Value> = serde_json::from_str(
            &context.swizzle().args(["layout", "--format", "json"]).arg(&source).text()?,
        )?;
        let case = |block: &Value| {
            let own =
                ours.iter().find(|it| it["name"] == block["name"]).context("we do not list it")?;
            expect_equal(
                placement(own, &|it| it["members"].as_array()),
                placement(block, &|it| theirs.members(it)),
            )
        };
        Ok(theirs
            .blocks()
            .map(|block| {
                (format!("seed-{seed}-{}", block["name"].as_str().unwrap_or_default()), case(block))
            })
            .collect())
    };
    let shaders: Vec<Vec<_>> =
        (0..1000 / BLOCKS_PER_SHADER as u64).into_par_iter().map(compare).collect::<Result<_>>()?;
    Ok(Report::of(shaders.into_iter().flatten()))
}
