//! The project's own tasks, run as `cargo xtask`. They drive the built `swizzle` binary from outside.

mod bench;
mod conformance;
mod context;
mod docs;
mod files;
mod planting;
mod process;
mod shaderc;
mod tools;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare the compiler with outside judges
    Conformance(conformance::Arguments),
    /// Time the release build beside its peers
    Bench(bench::Arguments),
    /// Write the generated pages under docs/
    Docs(docs::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Conformance(arguments) => conformance::run(arguments),
        Task::Bench(arguments) => bench::run(arguments),
        Task::Docs(arguments) => docs::run(arguments),
    }
}
