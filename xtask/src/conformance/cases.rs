//! Shaders that other compilers got wrong, from the reference material, with the results that they must give.

use std::path::Path;

use anyhow::{Result, ensure};

use super::judge::{Buffer, Judge, check_each_level};
use super::{Report, Selection, expect_equal, interface};
use crate::context::Context;
use crate::files;

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let folder = context.inputs.shared.join("cases");
    if !folder.is_dir() {
        return Ok(Report::not_run("pass --shared with a folder that holds `cases`"));
    }
    let judge = Judge::with_mesa(context)?;
    let cases = files::with_extension(&folder, files::STAGES)
        .into_iter()
        .map(|path| (files::name_in(&folder, &path), path));
    let cases = cases.filter(|(name, _)| selection.includes(name));
    Ok(Report::of(cases.map(|(name, path)| (name.clone(), case(&judge, &name, &path)))))
}

fn case(judge: &Judge, name: &str, path: &Path) -> Result<()> {
    let leaves = |buffers: &[Buffer], after: &[u32]| {
        check_each_level(&judge.compute(path, buffers)?, |found| expect_equal(&found[..], after))
    };
    let gives = |before: &[u32], after: &[u32]| leaves(&[Buffer::storage(before)], after);
    match name {
        "float-constant-widened.comp" => {
            let bits = [0.5_f64, 16_777_216.0].map(f64::to_bits);
            gives(&[0; 4], bits.map(|bits| [bits as u32, (bits >> 32) as u32]).as_flattened())
        }
        "indexed-swizzle-store.comp" => gives(&[0, 0, 0, 0, 1], &[10, 20, 7, 40, 1]),
        "swizzle-inout-argument.comp" => gives(&[0; 4], &[201, 2, 303, 104]),
        "writeonly-swizzle-store.comp" => gives(&[9; 8], &[9, 6, 9, 5, 2, 3, 1, 9]),
        "one-struct-two-layouts.comp" => {
            let wide = Buffer { uniform: true, words: (100..120).collect() };
            leaves(
                &[wide, Buffer::storage([0; 10])],
                &[100, 101, 104, 105, 108, 109, 112, 0, 116, 0],
            )
        }
        "std140-two-row-matrix.vert" => {
            let placed = |line: &String| {
                line.contains("MatrixStride[16]Offset[16]") && line.contains("Offset[64]")
            };
            check_each_level(&judge.build_each_level(path, "vulkan1.0", &[])?, |module| {
                let lines = interface::describe(module)?;
                ensure!(lines.iter().any(placed), "wrong offsets: {lines:?}");
                Ok(())
            })
        }
        _ => judge.build_each_level(path, "opengl", &["--auto-map"]).map(drop),
    }
}
