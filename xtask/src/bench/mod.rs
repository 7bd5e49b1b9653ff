//! Benchmarks of whole processes, each beside its peers in one run. Each suite is a module and a row of [`SUITES`].

mod c_library;
mod cost;
mod dream;
mod editor;
mod generated;
pub mod measure;
mod optimizer;
mod spirv;
mod web;
mod web_projects;

use anyhow::Result;

use crate::context::{Context, Inputs, Profile};

type Suite = fn(&Context) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("spirv", spirv::against_peers),
    ("spirv-scaling", spirv::scaling),
    ("optimized-builds", optimizer::builds),
    ("optimized-scaling", spirv::optimized_scaling),
    ("optimized-runs", optimizer::runs),
    ("c-library", c_library::against_shaderc),
    ("cost", cost::commands),
    ("web", web::run),
    ("dream", dream::moontoon),
    ("dream-scaling", dream::scaling),
    ("editor", editor::edits),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE", value_parser = SUITES.iter().map(|suite| suite.0).collect::<Vec<_>>())]
    suites: Vec<String>,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let context = Context::new(arguments.inputs, Profile::Release)?;
    context.tools.debian(&["time"])?;
    let wanted = |name: &str| {
        arguments.suites.is_empty() || arguments.suites.iter().any(|suite| suite == name)
    };
    SUITES.iter().filter(|(name, _)| wanted(name)).try_for_each(|(_, suite)| suite(&context))
}
