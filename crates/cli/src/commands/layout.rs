//! `swizzle layout`: where each block's members lie, or types for the host that match.

use std::path::PathBuf;

use swizzle_compiler::Error;
use swizzle_cost::host::{self, Language};

use crate::arguments::Shared;
use crate::report::{self, Format};
use crate::session::Session;
use crate::{Status, streams};

/// Structs that hold each other twice can have more members than could ever be printed.
pub const MOST_MEMBERS: u32 = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print types for the host program that match the blocks byte for byte; `ts` also types a Three.js material's uniforms
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    emit: Option<Emit>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    Rust,
    C,
    Ts,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let format = arguments.shared.format_of_report()?;
    let session = Session::new(arguments.shared.settings(), &arguments.paths, &arguments.shared)?;
    let options = session.check_options();
    let (report, found) =
        session.project().inspect(&options, |it| (it.blocks(), it.material_uniforms()));
    let (blocks, materials): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let materials = materials.concat();
    let (mut blocks, status) = (blocks.concat(), report::print_aside(&report, format));
    // A block in an include is met once for each file that includes it.
    let mut seen = rustc_hash::FxHashSet::default();
    blocks.retain(|block| seen.insert((block.file.clone(), block.line, block.summary())));
    if let Some(block) = blocks
        .iter()
        .find(|block| arguments.emit.is_none() && block.record.field_count > MOST_MEMBERS)
    {
        return Err(Error::Usage(format!(
            "{}: listing `{}` is not supported: it has more than {MOST_MEMBERS} members in all",
            block.file, block.record.name
        )));
    }
    streams::print(match (arguments.emit, format) {
        // Types for only some of the blocks would pass for all of them.
        (Some(_), _) if status != Status::Fine => String::new(),
        (Some(Emit::Rust), _) => host::emit(&blocks, &[], Language::Rust),
        (Some(Emit::C), _) => host::emit(&blocks, &[], Language::C),
        (Some(Emit::Ts), _) => host::emit(&blocks, &materials, Language::TypeScript),
        (None, Format::Json) => report::json(&blocks),
        (None, Format::Short) => {
            blocks.iter().map(|it| format!("{}:{}: {}\n", it.file, it.line, it.summary())).collect()
        }
        (None, _) if blocks.is_empty() && status == Status::Fine => {
            "There are no uniform, buffer or push-constant blocks.\n".into()
        }
        (None, _) => blocks.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
    })?;
    Ok(status)
}
