//! Whatever `pack` and `--fix` do to a random project, each of its programs computes what it did,
//! in every configuration.

use swizzle_compiler::{CheckOptions, Settings, Target};

use crate::generator::{self, Api, CONFIGURATIONS, GeneratedProject};
use crate::{Workspace, evaluate};

/// `SWIZZLE_REWRITE_SEEDS` asks for more.
const SEEDS: u64 = 150;

/// The colour of each program in each configuration, if all link and all views of a buffer agree.
fn colours(project: &GeneratedProject, workspace: &Workspace) -> Result<Vec<String>, String> {
    let mut colours = Vec::new();
    for defines in CONFIGURATIONS {
        let compiler = workspace.compiler(Settings {
            target: Some(if project.api == Api::Vulkan {
                Target::Vulkan { minor: 0 }
            } else {
                Target::OpenGl
            }),
            defines: defines.iter().map(|name| (name.to_string(), "1".into())).collect(),
            ..Settings::default()
        });
        let mut members = Vec::new();
        for program in &project.programs {
            let analysis = compiler.analyze(program).unwrap();
            if analysis.has_errors() {
                let errors = analysis.render(swizzle_compiler::Colors::Off);
                return Err(format!("{program:?} with {defines:?}:\n{errors}"));
            }
            for block in analysis.blocks() {
                members.extend(block.record.fields.iter().map(|it| (it.name.clone(), it.offset)));
            }
            let colour = evaluate::colour(&analysis, &project.buffers, defines);
            assert!(colour.len() == 4 && colour.iter().all(|lane| lane.is_finite()));
            colours.push(format!("{colour:?} of {program:?} with {defines:?}"));
        }
        project.buffers.contents(&members, defines).map_err(|it| format!("{defines:?}: {it}"))?;
    }
    Ok(colours)
}

/// In how many projects each kind of rewrite was made.
#[derive(Debug, Default)]
struct Changed {
    varyings: u64,
    blocks: u64,
    fused: u64,
    fixed: u64,
}

fn rewrite_and_compare(seed: u64, changed: &mut Changed) -> Result<(), String> {
    let project = generator::generate(seed);
    let workspace = Workspace::new(&project.files);
    let original = colours(&project, &workspace)?;
    let compare = |step: &str| {
        let now = colours(&project, &workspace).map_err(|it| format!("after {step}, {it}"))?;
        match now.iter().zip(&original).find(|(now, original)| now != original) {
            Some((now, original)) => Err(format!("after {step}, {original} became {now}")),
            None => Ok(()),
        }
    };
    let plan = workspace.pack(&[project.named_folder]);
    compare("pack")?;
    let options = CheckOptions { links: seed.is_multiple_of(2), ..CheckOptions::default() };
    let fixes = workspace.fix_with(&[project.named_folder], &options);
    compare("--fix")?;
    let mut members = plan.blocks.iter().flat_map(|block| &block.members);
    changed.varyings += u64::from(!plan.varyings.is_empty());
    changed.blocks += u64::from(!plan.blocks.is_empty());
    changed.fused += u64::from(members.any(|member| member.now.is_some()));
    changed.fixed += u64::from(!fixes.rewrites.is_empty());
    Ok(())
}

#[test]
fn rewritten_projects_compute_the_same_in_every_configuration() {
    let seeds = std::env::var("SWIZZLE_REWRITE_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    let (mut changed, mut failures) = (Changed::default(), Vec::new());
    for seed in 0..seeds {
        if let Err(problem) = rewrite_and_compare(seed, &mut changed) {
            failures.push(format!("seed {seed}: {problem}"));
        }
    }
    println!("of {seeds} projects: {changed:?}");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    // To refuse everything would be safe, and is a fault too.
    let Changed { varyings, blocks, fused, fixed } = changed;
    assert!(varyings.min(blocks).min(fused) * 3 > seeds && fixed * 5 > seeds * 4, "{changed:?}");
}
