//! `swizzle check`: reports errors, and with `--fix` mends what can be mended safely.

use std::path::{Path, PathBuf};

use swizzle_compiler::rewrite::{self, Fixes, Unfixed};
use swizzle_compiler::{CheckOptions, Error, Request, SourceKind, Variants};
use swizzle_core::count;

use crate::arguments::Shared;
use crate::report::{self, Format};
use crate::session::Session;
use crate::watch::Watcher;
use crate::{Status, interrupts, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Also check that the stages of each program fit together
    #[arg(long)]
    link: bool,
    /// Apply the fixes that keep the meaning
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Say how each shader was compiled, why, and what was not checked
    #[arg(long)]
    verbose: bool,
    /// Pick defines so that every `#if` branch is compiled at least once
    #[arg(long)]
    all_branches: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    if (arguments.fix || arguments.watch)
        && arguments.paths.iter().any(|path| path == Path::new("-"))
    {
        return Err(Error::Usage("`--fix` and `--watch` need files, not standard input".into()));
    }
    if !arguments.watch {
        return check(arguments).map(|(status, _)| status);
    }
    let mut watcher = Watcher::new(&arguments.paths)?;
    loop {
        let (_, dependencies) = check(arguments)?;
        watcher.add(&dependencies)?;
        streams::tell("Watching for changes.\n");
        watcher.wait()?;
        streams::tell("\n");
    }
}

/// Also gives the files beside the inputs that the result depends on.
fn check(arguments: &Arguments) -> Result<(Status, Vec<PathBuf>), Error> {
    let (shared, format) = (&arguments.shared, arguments.shared.format);
    let mut session = Session::new(shared.settings(), &arguments.paths, shared)?;
    let variants = if arguments.all_branches { Variants::AllBranches } else { Variants::Listed };
    let options = CheckOptions {
        request: Request { variants, ..Request::default() },
        links: arguments.link,
        explains: arguments.verbose,
        ..session.check_options()
    };
    let mut fixed = arguments.fix.then(|| fix(&mut session, &options));
    let project = session.project();
    let mut report = project.check(&options);
    if let Some(fixed) = &mut fixed {
        report.failures.append(&mut fixed.failures);
    }
    streams::tell(&report.explanation);
    let status = report::print(&report, format)?;
    for Unfixed { place, reason } in fixed.iter().flat_map(|fixed| &fixed.unfixed) {
        streams::tell(&format!("{place}: not fixed, because {reason}\n"));
    }
    if format == Format::Human {
        if let Some(fixed) = &fixed {
            streams::tell(&format!("Fixed {}.\n", count(fixed.rewrites.len(), "file")));
        }
        let has_scripts = project.inputs().iter().any(|input| input.kind() == SourceKind::Script);
        streams::tell(&report::summary(&report, has_scripts));
    }
    streams::tell(&report::unchecked_files(&report));
    Ok((status, report.dependencies))
}

/// Rewrites the inputs. The result has the rewrites that were made, and the files that could not be.
fn fix(session: &mut Session, options: &CheckOptions) -> Fixes {
    let mut fixes = session.project().fixes(options);
    // An input that can't be read is reported by the check that follows.
    fixes.failures.clear();
    let Fixes { rewrites, failures, .. } = &mut fixes;
    rewrites.retain(|rewrite| rewrite.ensure_writable().map_err(|it| failures.push(it)).is_ok());
    let write = |is_interrupted: &(dyn Fn() -> bool + Sync)| {
        rewrite::write_all_unless(rewrites, is_interrupted)
    };
    if let Err(error) = interrupts::held_back(write) {
        failures.push(error);
        rewrites.clear();
    }
    session.compiler.refresh();
    fixes
}
