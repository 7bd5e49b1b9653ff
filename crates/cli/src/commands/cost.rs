//! `swizzle cost`: what each shader and material spends on vectors.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use swizzle_compiler::{
    Analysis, Colors, Counts, Error, Finding, InputCosts, MaterialCost, ShaderCost, Slots, Stage,
    UnreadVarying,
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
    let (report, costs) = session.project().costs(&session.check_options());
    let text = if format == Format::Json {
        report::json(&costs.iter().flat_map(items).collect::<Vec<_>>())
    } else {
        let colors = (format == Format::Human).then(streams::output_colors);
        costs.iter().flat_map(|it| texts(it, colors)).collect()
    };
    let status = report::print_aside(&report, format);
    streams::print(text)?;
    Ok(status)
}

fn items(InputCosts { analysis, shaders }: &InputCosts) -> Vec<Value> {
    let shader = |cost: &ShaderCost| {
        let blocks = cost.blocks.iter().map(|it| json!({ "name": it.record.name, "size": it.record.size, "padding": it.padding(), "best": it.best }));
        let optimized = cost.optimized.as_ref().ok().map(|counts| {
            json!({
                "arithmetic": counts.arithmetic,
                "shuffles": counts.shuffles,
                "texture_reads": counts.texture_reads,
                "loops": counts.loops,
                "samplers": counts.samplers,
            })
        });
        json!({
            "file": cost.file,
            "line": cost.line,
            "stage": cost.stage.map(Stage::suffix),
            "free_swizzles": cost.free_swizzles,
            "inputs": cost.inputs,
            "outputs": cost.outputs,
            "blocks": blocks.collect::<Vec<_>>(),
            "optimized": optimized,
            "not_counted": cost.optimized.as_ref().err().map(ToString::to_string),
            "patched": cost.is_patched,
            "unread_lanes": cost.unread_lanes,
            "findings": cost.findings.iter().map(|it| Finding::new(analysis, it)).collect::<Vec<_>>(),
        })
    };
    shaders.iter().map(shader).chain(analysis.material_costs().iter().map(|it| json!(it))).collect()
}

/// With `colors`, each finding is shown with its lines of source.
fn texts(InputCosts { analysis, shaders }: &InputCosts, colors: Option<Colors>) -> Vec<String> {
    let shaders = shaders.iter().map(|cost| shader_text(analysis, cost, colors));
    shaders.chain(analysis.material_costs().iter().map(material_text)).collect()
}

fn shader_text(analysis: &Analysis, cost: &ShaderCost, colors: Option<Colors>) -> String {
    let mut text = format!("{} ({})\n", cost.place(), cost.stage.map_or("library", Stage::name));
    let _ = writeln!(text, "  {}", count(cost.free_swizzles, "free swizzle"));
    let _ = match &cost.optimized {
        Ok(counts) if cost.is_patched => {
            writeln!(text, "  after -O, the whole shader: {}", counts_text(counts))
        }
        Ok(counts) => writeln!(text, "  after -O: {}", counts_text(counts)),
        Err(reason) => writeln!(text, "  after -O: not counted, since {reason}"),
    };
    for (side, slots) in [("in", cost.inputs), ("out", cost.outputs)] {
        if let Some(Slots { locations, rows, needed }) = slots {
            let (used, rows) = (count(locations as usize, "location"), count(rows as usize, "row"));
            let _ = writeln!(
                text,
                "  varyings {side}: {used} used, {needed} needed; {rows} by GLSL ES's packing rule"
            );
        }
    }
    if let Some(unread) = cost.unread_lanes.as_ref().filter(|it| !it.varyings.is_empty()) {
        let spelled = |UnreadVarying { name, lanes }: &UnreadVarying| match lanes {
            Some(lanes) => format!("{name}.{lanes}"),
            None => name.clone(),
        };
        let varyings = Vec::from_iter(unread.varyings.iter().map(spelled)).join(", ");
        let _ = writeln!(text, "  never read by {}: {varyings}", unread.next_stages.join(" or "));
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

fn counts_text(counts: &Counts) -> String {
    let others = [
        (counts.shuffles, "shuffle"),
        (counts.texture_reads, "texture read"),
        (counts.loops, "loop"),
        (counts.samplers, "sampler"),
    ];
    let others = others.map(|(number, noun)| count(number as usize, noun));
    format!("{} arithmetic, {}", counts.arithmetic, others.join(", "))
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
