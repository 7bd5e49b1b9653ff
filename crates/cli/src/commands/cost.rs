//! `swizzle cost`: what each shader and material spends on vectors.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use swizzle_compiler::rewrite::PackAdvice;
use swizzle_compiler::{
    Analysis, Colors, Detail, Error, Finding, MaterialCost, ShaderCost, Slots, Stage,
};
use swizzle_core::count;

use crate::arguments::Shared;
use crate::report::{self, Format};
use crate::session::Session;
use crate::{Status, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let format = arguments.shared.format_of_report()?;
    let session = Session::new(arguments.shared.settings(), &arguments.paths, &arguments.shared)?;
    let mut options = session.check_options();
    options.request.detail = Detail::Names;
    let project = session.project();
    let (report, analyses) = project.inspect(&options, |analysis| analysis);
    let advice = PackAdvice::new(&project, &options);
    let text = if format == Format::Json {
        report::json(&analyses.iter().flat_map(|it| items(it, &advice)).collect::<Vec<_>>())
    } else {
        let colors = (format == Format::Human).then(streams::output_colors);
        analyses.iter().flat_map(|it| texts(it, &advice, colors)).collect()
    };
    let status = report::print_aside(&report, format);
    streams::print(text)?;
    Ok(status)
}

fn items(analysis: &Analysis, advice: &PackAdvice) -> Vec<Value> {
    let shader = |cost: ShaderCost| {
        let blocks = cost.blocks.iter().map(|it| json!({ "name": it.record.name, "size": it.record.size, "padding": it.padding(), "best": it.best }));
        json!({
            "file": cost.file,
            "line": cost.line,
            "stage": cost.stage.map(Stage::suffix),
            "free_swizzles": cost.free_swizzles,
            "inputs": cost.inputs,
            "outputs": cost.outputs,
            "blocks": blocks.collect::<Vec<_>>(),
            "findings": cost.findings.iter().map(|it| Finding::new(analysis, it)).collect::<Vec<_>>(),
        })
    };
    advice
        .shader_costs(analysis)
        .into_iter()
        .map(shader)
        .chain(analysis.material_costs().iter().map(|it| json!(it)))
        .collect()
}

/// With `colors`, each finding is shown with its lines of source.
fn texts(analysis: &Analysis, advice: &PackAdvice, colors: Option<Colors>) -> Vec<String> {
    let shaders =
        advice.shader_costs(analysis).into_iter().map(|cost| shader_text(analysis, &cost, colors));
    shaders.chain(analysis.material_costs().iter().map(material_text)).collect()
}

fn shader_text(analysis: &Analysis, cost: &ShaderCost, colors: Option<Colors>) -> String {
    let line = if cost.line > 1 { format!(":{}", cost.line) } else { String::new() };
    let mut text = format!("{}{line} ({})\n", cost.file, cost.stage.map_or("library", Stage::name));
    let _ = writeln!(text, "  {}", count(cost.free_swizzles, "free swizzle"));
    for (side, slots) in [("in", cost.inputs), ("out", cost.outputs)] {
        if let Some(Slots { locations, rows, needed }) = slots {
            let (used, rows) = (count(locations as usize, "location"), count(rows as usize, "row"));
            let _ = writeln!(
                text,
                "  varyings {side}: {used} used, {needed} needed; {rows} by GLSL ES's packing rule"
            );
        }
    }
    for block in &cost.blocks {
        let _ = writeln!(text, "  {}", block.summary());
    }
    text.push('\n');
    text.extend(cost.findings.iter().map(|finding| match colors {
        Some(colors) => analysis.render_one(finding, colors),
        None => format!("{}\n", Finding::new(analysis, finding)),
    }));
    text
}

fn material_text(cost: &MaterialCost) -> String {
    let mut text = format!("{}\n", cost.file);
    for asset in &cost.assets {
        let (default, optimized) = (&asset.default, &asset.optimized);
        let saved = default.nodes.saturating_sub(optimized.nodes);
        let _ = writeln!(
            text,
            "  {}: {}, {} of them masks and appends; -O saves {saved}",
            asset.name,
            count(default.nodes, "node"),
            default.swizzle_nodes
        );
    }
    let (free, paid): (Vec<_>, Vec<_>) = cost.swizzles.iter().partition(|it| it.nodes == 0);
    let _ = writeln!(text, "  {}", count(free.len(), "free swizzle"));
    for swizzle in paid {
        let nodes = count(swizzle.nodes as usize, "node");
        let _ = writeln!(
            text,
            "  {}:{}:{}: .{} costs {nodes}, {} with -O",
            swizzle.file, swizzle.line, swizzle.column, swizzle.selector, swizzle.optimized
        );
    }
    text + "\n"
}
