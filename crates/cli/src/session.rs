//! Sets up a compiler for one run over some paths.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_compiler::{CheckOptions, Compiler, Error, Project, Settings};

use crate::arguments::Shared;
use crate::report::Format;
use crate::streams;
use crate::thread_pool::ThreadPool;

pub struct Session {
    pub compiler: Compiler,
    /// With the name of standard input in the place of `-`.
    paths: Vec<PathBuf>,
    format: Format,
}

impl Session {
    pub fn new(settings: Settings, paths: &[PathBuf], shared: &Shared) -> Result<Session, Error> {
        let mut compiler = Compiler::new(settings).with_workers(Arc::new(ThreadPool));
        let mut paths = paths.to_vec();
        if let Some(dash) = paths.iter_mut().find(|path| *path == Path::new("-")) {
            dash.clone_from(&shared.stdin_name);
            let text = swizzle_compiler::read_text(std::io::stdin())
                .map_err(|source| Error::Read { path: dash.clone(), source })?;
            compiler.set_text(dash, text);
        }
        Ok(Session { compiler, paths, format: shared.format })
    }

    pub fn project(&self) -> Project<'_> {
        self.compiler.project(&self.paths)
    }

    /// The options that suit the format of the run.
    pub fn check_options(&self) -> CheckOptions<'static> {
        let rendering = (self.format == Format::Human).then(streams::error_colors);
        CheckOptions { rendering, ..CheckOptions::default() }
    }
}
