//! `swizzle check`: reports errors, and with `--fix` mends what can be mended safely.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use swizzle_compiler::core::count;
use swizzle_compiler::rewrite::{self, Rewrite};
use swizzle_compiler::{Compiler, Error, inputs};

use crate::arguments::Shared;
use crate::report::Format;
use crate::session::{self, Session};
use crate::watch::Watcher;
use crate::{Status, streams};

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
        let (_, session) = check(arguments)?;
        let configs: Vec<_> = session
            .groups
            .iter()
            .filter_map(|group| session.compiler.config_path(&group[0].path))
            .collect();
        watcher.add(
            session
                .report
                .included
                .into_iter()
                .chain(configs.iter().map(|path| inputs::absolute(path))),
        )?;
        streams::tell("Watching for changes.\n");
        watcher.wait()?;
        streams::tell("\n");
    }
}

fn check(arguments: &Arguments) -> Result<(Status, Session), Error> {
    let mut session = Session::new(
        Compiler::new(arguments.shared.settings()?),
        &arguments.paths,
        &arguments.shared,
    )?;
    session.report.outlives_run = arguments.watch;
    if arguments.link {
        session.group_programs();
    }
    let fixed = if arguments.fix { fix(&mut session) } else { 0 };
    session.analyze(|_| ());
    let status = session.report.print()?;
    if arguments.shared.format == Format::Human {
        if arguments.fix {
            streams::tell(&format!("Fixed {}.\n", count(fixed, "file")));
        }
        streams::tell(&session.report.summary());
    }
    Ok((status, session))
}

/// Rewrites the inputs and returns how many changed.
///
/// An included file is left alone unless it is an input too, and so is one that two inputs
/// would fix differently: its text may mean something else to each of them.
fn fix(session: &mut Session) -> usize {
    let proposals = session::in_parallel(&session.groups, |group| {
        session.compiler.fixes(&session::paths(group))
    });
    let mut files: BTreeMap<PathBuf, Vec<Rewrite>> = session
        .groups
        .iter()
        .flatten()
        .map(|input| (inputs::absolute(&input.path), Vec::new()))
        .collect();
    // A file that can't be read is reported by the check that follows.
    for rewrite in proposals.into_iter().flatten().flatten() {
        if let Some(proposed) = files.get_mut(&inputs::absolute(&rewrite.path)) {
            proposed.push(rewrite);
        }
    }
    let mut fixed = 0;
    for proposed in
        files.values().filter(|all| !all.is_empty() && all.iter().all(|one| one.new == all[0].new))
    {
        match rewrite::write_all(&proposed[..1]) {
            Ok(()) => fixed += 1,
            Err(error) => session.report.fail(&error),
        }
    }
    session.compiler.refresh();
    fixed
}
