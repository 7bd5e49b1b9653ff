//! The condition under which a word, a built-in or a piece of syntax exists.

use spirv::Capability;
use swizzle_core::{Diagnostic, Span};

use super::{Extension, Extensions, Language, Profile, Stage, Stages, Version};
use crate::codes;

/// A version that never comes.
pub(crate) const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Api {
    Any,
    Vulkan,
    OpenGl,
    /// Also Vulkan, under its relaxed rules.
    OpenGlOrRelaxed,
    /// Only there.
    Relaxed,
}

/// Open from a desktop version, from an ES version, or under any of some extensions;
/// and then only in some stages, for one API, or until it was removed. It also says what a
/// SPIR-V module has to declare for what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    extensions: Extensions,
    since: [u16; 2],
    /// The compatibility profile ignores it.
    removed: [u16; 2],
    stages: Stages,
    /// Whether it is also open where an extension gives workgroups derivatives.
    takes_derivatives: bool,
    api: Api,
    /// By number. Those not in use are 0.
    capabilities: [u16; 2],
}

/// Why a gate is shut, from the hardest to get past to the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Stage,
    NotInVulkan,
    Removed,
    NeedsVulkan,
    Version,
}

impl Gate {
    pub(crate) const ALWAYS: Gate = Gate::since(0, 0);
    pub(crate) const VULKAN: Gate = Gate::ALWAYS.vulkan();

    pub(crate) const fn since(desktop: u16, es: u16) -> Gate {
        Gate {
            extensions: Extensions::NONE,
            since: [desktop, es],
            removed: [NEVER; 2],
            stages: Stages::all(),
            takes_derivatives: false,
            api: Api::Any,
            capabilities: [0; 2],
        }
    }

    pub(crate) const fn desktop(version: u16) -> Gate {
        Gate::since(version, NEVER)
    }

    pub(crate) const fn with(extensions: &[Extension]) -> Gate {
        Gate::since(NEVER, NEVER).or(extensions)
    }

    pub(crate) const fn or(self, extensions: &[Extension]) -> Gate {
        Gate { extensions: self.extensions.with(extensions), ..self }
    }

    pub(crate) const fn removed(self, desktop: u16, es: u16) -> Gate {
        Gate { removed: [desktop, es], ..self }
    }

    pub(crate) const fn only(self, stages: Stages) -> Gate {
        Gate { stages, ..self }
    }

    /// Only where neighbouring invocations give derivatives.
    pub(crate) const fn with_derivatives(self) -> Gate {
        Gate { stages: Stages::FRAGMENT, takes_derivatives: true, ..self }
    }

    pub(crate) const fn vulkan(self) -> Gate {
        Gate { api: Api::Vulkan, ..self }
    }

    pub(crate) const fn opengl(self) -> Gate {
        Gate { api: Api::OpenGl, ..self }
    }

    pub(crate) const fn opengl_or_relaxed(self) -> Gate {
        Gate { api: Api::OpenGlOrRelaxed, ..self }
    }

    pub(crate) const fn relaxed(self) -> Gate {
        Gate { api: Api::Relaxed, ..self }
    }

    pub(crate) const fn needs(self, capability: Capability) -> Gate {
        self.needs_newer(capability as u16)
    }

    /// For one of the [`newer`](super::newer) capabilities.
    pub(crate) const fn needs_newer(self, capability: u16) -> Gate {
        assert!(self.capabilities[1] == 0, "a gate has room for two capabilities");
        Gate { capabilities: [capability, self.capabilities[0]], ..self }
    }

    /// The numbers of the SPIR-V capabilities that it takes.
    #[inline]
    pub fn capabilities(&self) -> impl Iterator<Item = u32> + use<> {
        self.capabilities.into_iter().take_while(|&number| number != 0).map(u32::from)
    }

    pub(crate) fn is_vulkan_only(&self) -> bool {
        self.api == Api::Vulkan
    }

    pub(crate) fn is_opengl_only(&self) -> bool {
        matches!(self.api, Api::OpenGl | Api::OpenGlOrRelaxed)
    }

    #[inline]
    pub fn check(&self, language: &Language) -> Result<(), Refusal> {
        let Version { number, profile } = language.version;
        let family = usize::from(profile == Profile::Es);
        let is_vulkan = language.target.is_vulkan();
        if language.stage.is_some_and(|stage| !self.stages.has(stage))
            && !(self.takes_derivatives && language.allows(&super::feature::WORKGROUP_DERIVATIVES))
        {
            Err(Refusal::Stage)
        } else if match self.api {
            Api::Any | Api::Vulkan => false,
            Api::OpenGl => is_vulkan,
            Api::OpenGlOrRelaxed => is_vulkan && !language.has_relaxed_rules,
            Api::Relaxed => !language.has_relaxed_rules,
        } {
            Err(Refusal::NotInVulkan)
        } else if number >= self.removed[family] && profile != Profile::Compatibility {
            Err(Refusal::Removed)
        } else if self.api == Api::Vulkan && !is_vulkan {
            Err(Refusal::NeedsVulkan)
        } else if number < self.since[family] && !self.extensions.meets(language.extensions) {
            Err(Refusal::Version)
        } else {
            Ok(())
        }
    }

    /// Says why `subject` can't be used in `language`, and what would allow it.
    #[cold]
    pub(crate) fn refuse(&self, language: &Language, span: Span, subject: &str) -> Diagnostic {
        let version = language.version;
        match self.check(language).err().unwrap_or(Refusal::Version) {
            Refusal::Stage => {
                let stage = language.stage.map_or("", Stage::name);
                let others: Vec<_> =
                    Stage::all().filter(|&it| self.stages.has(it)).map(Stage::name).collect();
                codes::WRONG_STAGE
                    .at(span, format!("{stage} shaders do not have {subject}"))
                    .note(format!("it belongs to these stages: {}", others.join(", ")))
            }
            Refusal::NotInVulkan => {
                codes::NOT_IN_VULKAN.at(span, format!("Vulkan does not have {subject}"))
            }
            Refusal::Removed => {
                codes::REMOVED_FEATURE.at(span, format!("{version} no longer has {subject}"))
            }
            Refusal::NeedsVulkan => codes::NEEDS_VULKAN
                .at(span, format!("only Vulkan has {subject}"))
                .note("choose a Vulkan target, such as `--target-env vulkan1.0`"),
            Refusal::Version => {
                let refusal =
                    codes::NEEDS_VERSION.at(span, format!("{version} does not have {subject}"));
                match self.remedies(language).as_slice() {
                    [] => refusal,
                    remedies => refusal.note(format!("it needs {}", remedies.join(" or "))),
                }
            }
        }
    }

    fn remedies(&self, language: &Language) -> Vec<String> {
        let since = self.since[usize::from(language.is_es())];
        let suffix = if language.is_es() { " es" } else { "" };
        let version = (since != NEVER).then(|| format!("`#version {since}{suffix}`"));
        let extensions = self.extensions.iter().filter(|it| it.exists_in(language));
        let directives = extensions.map(|it| format!("`#extension {} : enable`", it.name()));
        version.into_iter().chain(directives).collect()
    }
}
