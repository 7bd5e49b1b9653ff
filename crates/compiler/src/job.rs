//! One file on its way through its front end, in one variant.

use std::path::Path;
use std::sync::Arc;

use swizzle_core::{Diagnostic, FileId};
use swizzle_glsl::Purpose;

use crate::compiler::RootFile;
use crate::configuration::Evidence;
use crate::files::SearchPath;
use crate::{Analysis, Compiler, Detail, Error, Settings, SourceKind, codes};

pub(crate) struct Job<'a> {
    pub compiler: &'a Compiler,
    pub root: &'a RootFile,
    /// The root among the sources of `analysis`.
    pub file: FileId,
    /// With the defines of the variant.
    pub settings: Arc<Settings>,
    pub purpose: Purpose,
    pub only_preprocesses: bool,
    pub detail: Detail,
    /// What shows that the program which the file is a stage of is for Vulkan.
    pub vulkan_program: Option<Evidence>,
    pub analysis: &'a mut Analysis,
}

impl<'a> Job<'a> {
    /// Checks the file, and adds the result to the analysis.
    pub fn run(mut self) -> Result<(), Error> {
        if self.root.is_too_large {
            let whole = self.analysis.sources[self.file].span();
            let message = "the file can't be compiled: it is larger than 64 MiB";
            self.report(vec![codes::FILE_TOO_LARGE.at(whole, message)]);
            return Ok(());
        }
        match self.root.kind() {
            SourceKind::Glsl if self.only_preprocesses => {
                self.analysis.preprocessed = Some(self.preprocessed_file()?);
                Ok(())
            }
            SourceKind::Glsl => self.glsl_file(),
            #[cfg(feature = "web")]
            SourceKind::Script => self.script_file(),
            #[cfg(not(feature = "web"))]
            SourceKind::Script => Err(Error::needs_feature(self.path(), "web")),
            #[cfg(feature = "dreamshader")]
            SourceKind::DreamShader => self.dream_file(),
            #[cfg(not(feature = "dreamshader"))]
            SourceKind::DreamShader => Err(Error::needs_feature(self.path(), "dreamshader")),
        }
    }

    pub fn path(&self) -> &'a Path {
        self.root.path()
    }

    /// Adds diagnostics as the file's lint levels have them.
    pub fn report(&mut self, mut diagnostics: Vec<Diagnostic>) {
        self.settings.apply_levels(&self.analysis.sources, &mut diagnostics);
        self.analysis.diagnostics.append(&mut diagnostics);
    }
}

impl Compiler {
    pub(crate) fn search_path<'a>(&'a self, settings: &'a Settings) -> SearchPath<'a> {
        self.files.search_path(settings)
    }
}
