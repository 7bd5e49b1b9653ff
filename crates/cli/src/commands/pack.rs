//! `swizzle pack`: joins small varyings and closes the holes in blocks.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;
use swizzle_compiler::rewrite::{self, Packing, Rewrite};
use swizzle_compiler::{Error, PackOptions, PackPlan};
use swizzle_core::count;
use swizzle_cost::pack::PackedBlock;

use crate::arguments::Shared;
use crate::report::{self, Format};
use crate::session::Session;
use crate::{Status, interrupts, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// A vertex and a fragment shader, or any files and folders; stages pair up as for `check --link`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change the files: all of them, or none
    #[arg(long)]
    write: bool,
    /// Also make one `vec4` of a `vec3` and a scalar in a block
    #[arg(long)]
    fuse: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let format = arguments.shared.format_of_report()?;
    if arguments.write && arguments.paths.iter().any(|path| path == Path::new("-")) {
        return Err(Error::Usage("`--write` needs files, not standard input".into()));
    }
    let session = Session::new(arguments.shared.settings(), &arguments.paths, &arguments.shared)?;
    let (report, packing) =
        session.project().pack(PackOptions { fuse: arguments.fuse }, &session.check_options());
    let status = report::print_aside(&report, format);
    let Packing { plan, rewrites } = packing?;
    if arguments.write {
        interrupts::held_back(|is_interrupted| {
            rewrite::write_all_unless(&rewrites, is_interrupted)
        })?;
    }
    let diffs: String =
        if format == Format::Short { String::new() } else { rewrites.iter().map(diff).collect() };
    streams::print(if format == Format::Json {
        let mut value = serde_json::json!(plan);
        (value["diff"], value["written"]) = (diffs.into(), arguments.write.into());
        report::json(&value)
    } else {
        let files = count(rewrites.len(), "file");
        let ending = match (rewrites.is_empty(), arguments.write) {
            (true, _) => "Nothing to pack.".into(),
            (false, true) => format!("Changed {files}."),
            (false, false) => format!("This would change {files}; add --write to do it."),
        };
        let errors =
            if status == Status::Fine { "" } else { " Shaders with errors are left alone." };
        format!("{diffs}{}{ending}{errors}\n", savings(&plan))
    })?;
    Ok(status)
}

fn diff(rewrite: &Rewrite) -> String {
    let name = rewrite.path.display().to_string();
    // The search for the shortest diff is quadratic where most lines change. Any diff is a right one.
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(&*rewrite.old, &*rewrite.new);
    format!("{}\n", diff.unified_diff().header(&name, &name))
}

fn savings(plan: &PackPlan) -> String {
    let mut text = String::new();
    for packed in &plan.varyings {
        let (place, before, after) = (&packed.place, packed.before, packed.after);
        let _ = writeln!(
            text,
            "{}:{}: varyings: {} -> {} locations, {} -> {} rows",
            place.file, place.line, before.locations, after.locations, before.rows, after.rows
        );
        text.extend(packed.moved.iter().map(|(old, new)| format!("  {old} is now {new}\n")));
    }
    text.extend(plan.blocks.iter().map(block_savings));
    text.extend(plan.left_alone.iter().map(|it| {
        format!("{}:{}: left `{}` alone: {}\n", it.place.file, it.place.line, it.name, it.reason)
    }));
    text
}

fn block_savings(block: &PackedBlock) -> String {
    let places: Vec<_> =
        block.places.iter().map(|place| format!("{}:{}", place.file, place.line)).collect();
    let mut text = format!(
        "{}: {}: {} -> {} bytes\n",
        places.join(", "),
        block.name,
        block.old_size,
        block.new_size
    );
    text += "  The host's code must write the members at their new offsets:\n     old     new\n";
    for member in &block.members {
        let now = member.now.as_ref().map_or(String::new(), |now| format!(", now {now}"));
        let _ = writeln!(
            text,
            "{:>8}{:>8}  {}{now}",
            member.old_offset, member.new_offset, member.name
        );
    }
    text
}
