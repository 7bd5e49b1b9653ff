//! One compilation of the files of an analysis, under one set of defines.

use std::sync::Arc;

use swizzle_core::Origin;
use swizzle_glsl::Purpose;

use super::Defines;
use crate::compiler::RootFile;
use crate::job::Job;
use crate::{Analysis, Compiler, Error, Evidence, Request, Settings};

pub(super) struct Pass<'a> {
    compiler: &'a Compiler,
    roots: &'a [&'a RootFile],
    /// For each root.
    pub settings: Vec<Arc<Settings>>,
    /// The other ways in which the build compiles a root, each with the position of that root.
    pub further_settings: Vec<(usize, Arc<Settings>)>,
    pub request: &'a Request<'a>,
    purpose: Purpose,
    pub only_preprocesses: bool,
}

impl<'a> Pass<'a> {
    /// Also gives an analysis that holds the roots, which all variants share.
    pub fn begin(
        compiler: &'a Compiler,
        roots: &'a [&'a RootFile],
        request: &'a Request<'a>,
        purpose: Purpose,
    ) -> Result<(Pass<'a>, Analysis), Error> {
        let mut analysis = Analysis::default();
        let (mut settings, mut further_settings) = (Vec::new(), Vec::new());
        for (position, root) in roots.iter().enumerate() {
            let mut all = match purpose {
                Purpose::Check => compiler.configurations_of(root.path())?.into_iter(),
                Purpose::SpirV => vec![compiler.settings_for(root.path())?].into_iter(),
            };
            settings.extend(all.next());
            further_settings.extend(all.map(|it| (position, it)));
            analysis.roots.push(analysis.sources.add_file(root.file.clone(), Origin::Root));
        }
        let only_preprocesses = false;
        let pass = Pass {
            compiler,
            roots,
            settings,
            further_settings,
            request,
            purpose,
            only_preprocesses,
        };
        Ok((pass, analysis))
    }

    /// Adds the shaders and the diagnostics of one variant to `analysis`, linked if there are several roots.
    pub fn run(&self, analysis: &mut Analysis, defines: &Defines) -> Result<(), Error> {
        let before = Extent::of(analysis);
        self.run_jobs(analysis, defines, None)?;
        // Nothing says which of the stages' commands belong together.
        if self.roots.len() < 2 || !self.further_settings.is_empty() {
            return Ok(());
        }
        let added = before.shaders..analysis.shaders.len();
        if let Some(evidence) = analysis.evidence_of_vulkan_program(added) {
            before.restore(analysis);
            self.run_jobs(analysis, defines, Some(evidence))?;
        }
        let added = before.shaders..analysis.shaders.len();
        let stages = added.filter(|&it| analysis.shaders[it].module.language.stage.is_some());
        analysis.link(stages.collect());
        Ok(())
    }

    fn run_jobs(
        &self,
        analysis: &mut Analysis,
        defines: &Defines,
        vulkan_program: Option<Evidence>,
    ) -> Result<(), Error> {
        let mut roots = self.settings.iter().enumerate();
        roots.try_for_each(|(position, settings)| {
            self.run_job(analysis, position, settings, defines, vulkan_program.clone())
        })
    }

    /// Adds only the root at `position`.
    pub fn run_job(
        &self,
        analysis: &mut Analysis,
        position: usize,
        settings: &Arc<Settings>,
        defines: &Defines,
        vulkan_program: Option<Evidence>,
    ) -> Result<(), Error> {
        let job = Job {
            compiler: self.compiler,
            root: self.roots[position],
            file: analysis.roots[position],
            settings: with_defines(settings, defines),
            purpose: self.purpose,
            only_preprocesses: self.only_preprocesses,
            detail: self.request.detail,
            vulkan_program,
            analysis,
        };
        job.run()
    }

    /// The defines of `settings` that not all commands of the root at `position` share.
    pub fn telling_defines(&self, position: usize, settings: &Settings) -> Defines {
        let further = self.further_settings.iter().filter(|it| it.0 == position).map(|it| &it.1);
        let all = further.chain([&self.settings[position]]);
        let telling =
            settings.defines.iter().filter(|own| !all.clone().all(|it| it.defines.contains(own)));
        telling.map(|(name, body)| (name.clone(), Some(body.clone()))).collect()
    }
}

/// A define that the settings of one stage fix keeps its value there.
fn with_defines(settings: &Arc<Settings>, defines: &Defines) -> Arc<Settings> {
    let mut with_defines = settings.clone();
    for (name, value) in defines {
        if let Some(value) = value
            && settings.defines.iter().all(|(fixed, _)| fixed != name)
        {
            Arc::make_mut(&mut with_defines).defines.push((name.clone(), value.clone()));
        }
    }
    with_defines
}

/// How much an analysis held at some moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub sources: usize,
    pub diagnostics: usize,
    pub shaders: usize,
    #[cfg(feature = "dreamshader")]
    pub materials: usize,
    programs: usize,
    unchecked_shaders: usize,
}

impl Extent {
    pub fn of(analysis: &Analysis) -> Extent {
        Extent {
            sources: analysis.sources.count(),
            diagnostics: analysis.diagnostics.len(),
            shaders: analysis.shaders.len(),
            #[cfg(feature = "dreamshader")]
            materials: analysis.materials.len(),
            programs: analysis.programs.len(),
            unchecked_shaders: analysis.unchecked_shaders.len(),
        }
    }

    /// Drops what was added since, but for the diagnostics and the sources that they point into.
    pub fn drop_results(self, analysis: &mut Analysis) {
        analysis.shaders.truncate(self.shaders);
        #[cfg(feature = "dreamshader")]
        analysis.materials.truncate(self.materials);
        analysis.programs.truncate(self.programs);
        analysis.unchecked_shaders.truncate(self.unchecked_shaders);
        if analysis.diagnostics.len() == self.diagnostics {
            analysis.sources.truncate(self.sources);
        }
    }

    /// Drops all that was added since.
    pub fn restore(self, analysis: &mut Analysis) {
        analysis.diagnostics.truncate(self.diagnostics);
        self.drop_results(analysis);
    }
}
