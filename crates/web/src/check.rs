//! Checks shaders under the most charitable assumptions about what only the running program knows.
//!
//! A material is first compiled as it most likely runs. Only if that gives errors are the other
//! ways tried in which it could be running: as a raw material, with a feature on, or with a define
//! from elsewhere. What is reported is the attempt with the fewest errors.

use std::collections::BTreeSet;

use swizzle_core::word::is_identifier;
use swizzle_core::{Diagnostic, FileId, IncludeRequest, Includer, Origin, SourceMap, Span};
use swizzle_glsl::{Module, Options, Stage, Target};

use crate::codes;
use crate::compile::Assumptions;
use crate::material::{Import, Material, Shader};
use crate::script::Script;
use crate::text::{Text, directives, word_places};
use crate::three::{self, FEATURES, Installation, MaterialKind, Setup};

/// Past this many, undeclared names are not looked into.
const ASSUMPTION_ROUNDS: usize = 8;
/// Past this many words of `#if` lines, their branches are not tried.
const MOST_CONDITIONS: usize = 256;

pub struct Checker<'a> {
    pub sources: &'a mut SourceMap,
    /// The script, or the GLSL file.
    pub file: FileId,
    /// The user's version, defines and so on. The stage and the target are set for each shader.
    pub options: Options,
    /// The target that the user chose.
    pub target: Option<Target>,
    pub prelude: Option<FileId>,
    pub includer: &'a dyn Includer,
    pub three: &'a dyn Installation,
    /// Whether the shaders are for Three.js. If `None`, a script's are when it uses Three.js.
    pub is_for_three: Option<bool>,
    /// The stage of a shader that no material holds, from its name and its text.
    pub infer_stage: fn(&str, &str) -> Option<Stage>,
}

#[derive(Default)]
pub struct Checked {
    /// The shaders of each material. Any other shader is a program by itself.
    pub programs: Vec<Vec<CheckedShader>>,
    /// How many shaders could not be checked at all.
    pub unchecked: usize,
    /// About the script itself.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct CheckedShader {
    /// The text that was compiled, after any prefix.
    pub text: FileId,
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether nothing of it was unknown.
    pub is_whole: bool,
    /// Whether it is a GLSL file that the script imports. Such shaders come last in their program.
    pub is_imported: bool,
    /// `None` if Three.js adds nothing to it.
    pub material: Option<MaterialKind>,
}

struct Attempt {
    assumptions: Assumptions,
    shaders: Vec<CheckedShader>,
}

impl Attempt {
    fn declares(&self, name: &str) -> bool {
        self.shaders.iter().any(|CheckedShader { module, .. }| {
            let variables = module.variables.as_slice().iter().filter_map(|it| it.name);
            let functions = module.functions.as_slice().iter().map(|it| it.name);
            variables.chain(functions).any(|it| &module[it] == name)
        })
    }

    fn undeclared_at(&self, span: Span) -> Option<&str> {
        self.shaders.iter().find_map(|CheckedShader { module, .. }| {
            module.undeclared.iter().find(|it| it.0 == span).map(|it| &module[it.1])
        })
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shaders
            .iter()
            .flat_map(|shader| &shader.diagnostics)
            .filter(|diagnostic| diagnostic.is_error())
    }
}

fn is_undeclared(diagnostic: &Diagnostic) -> bool {
    [&swizzle_glsl::codes::UNDECLARED, &swizzle_glsl::codes::UNDEFINED_MACRO]
        .contains(&diagnostic.code)
}

impl Checker<'_> {
    /// Finds and checks the shaders of a script.
    pub fn script(mut self) -> Checked {
        let script = Script::parse(&self.sources[self.file]);
        let mut shaders = script.materials.iter().flat_map(|it| &it.shaders);
        let uses_three =
            script.uses_three || shaders.any(|it| three::is_assumed_by(it.text.as_str()));
        self.is_for_three = self.is_for_three.or(Some(uses_three));
        let mut checked = Checked {
            programs: Vec::new(),
            unchecked: script.unknown,
            diagnostics: Vec::from_iter(script.failure),
        };
        for mut material in script.materials {
            let imports = std::mem::take(&mut material.imports);
            material.shaders.extend(imports.iter().filter_map(|import| self.import(import)));
            checked
                .programs
                .extend((!material.shaders.is_empty()).then(|| self.material(&material)));
        }
        for (name, text) in script.loose {
            match (self.infer_stage)(&name, text.as_str()) {
                Some(stage) => {
                    let material = Material {
                        shaders: vec![Shader::inline(stage, text)],
                        ..Material::default()
                    };
                    checked.programs.push(self.material(&material));
                }
                None => checked.programs.push(vec![self.snippet(&text, false)]),
            }
        }
        checked.programs.extend(script.snippets.iter().map(|text| vec![self.snippet(text, false)]));
        checked
    }

    /// Checks a GLSL file that a Three.js material will be given, which is of this `kind` if that is known.
    pub fn file(mut self, stage: Option<Stage>, kind: Option<MaterialKind>) -> Checked {
        let text = Text::of(&self.sources[self.file]);
        let program = match stage.filter(|_| text.has_main()) {
            Some(stage) => self.material(&Material {
                shaders: vec![Shader::inline(stage, text)],
                kind,
                ..Material::default()
            }),
            None => vec![self.snippet(&text, true)],
        };
        Checked { programs: vec![program], ..Checked::default() }
    }

    /// A file that can't be read may be one that only the bundler knows how to find.
    fn import(&mut self, import: &Import) -> Option<Shader> {
        let from = self.sources[self.file].path.as_deref();
        let found = self
            .includer
            .include(IncludeRequest { path: &import.path, from, angled: false })
            .ok()?;
        let file = self.sources.add_file(found, Origin::Included(import.span));
        Some(Shader {
            stage: import.stage,
            text: Text::of(&self.sources[file]),
            imported: Some(file),
        })
    }

    fn material(&mut self, material: &Material) -> Vec<CheckedShader> {
        let setups = self.setups(material);
        let mut best = self
            .attempt(material, Assumptions { setup: setups.first().cloned(), defines: Vec::new() });
        best = self.with_declarations(material, best);
        for setup in setups.into_iter().skip(1) {
            if best.errors().next().is_some() {
                let other =
                    self.attempt(material, Assumptions { setup: Some(setup), defines: Vec::new() });
                let other = self.with_declarations(material, other);
                best = std::cmp::min_by_key(best, other, |attempt| attempt.errors().count());
            }
        }
        for (name, error) in best.assumptions.defines {
            let message = format!(
                "`{name}` is not declared, and is taken for a define that is set elsewhere"
            );
            best.shaders[0].diagnostics.push(codes::ASSUMED_DEFINE.at(error.span, message));
        }
        best.shaders
    }

    /// The kinds of material that it can be, the likeliest first. None if Three.js adds nothing to it.
    fn setups(&self, material: &Material) -> Vec<Setup> {
        let any = |test: fn(&str) -> bool| material.shaders.iter().any(|it| test(it.text.as_str()));
        if self.is_for_three != Some(true) || material.kind.is_none() && any(three::states_version)
        {
            return Vec::new();
        }
        let kinds = match material.kind {
            Some(kind) => vec![kind],
            None if any(three::declares_builtins) => vec![MaterialKind::Raw, MaterialKind::Shader],
            // A fragment shader that sets its own precision runs in either kind.
            None if any(|text| word_places(text, "precision").next().is_some()) => {
                vec![MaterialKind::Shader, MaterialKind::Raw]
            }
            None => vec![MaterialKind::Shader],
        };
        let versions = material.is_glsl3.map_or(vec![false, true], |known| vec![known]);
        let colors = if material.has_vertex_colors == Some(true) {
            vec![vec![&FEATURES[0]], vec![&FEATURES[1]]]
        } else {
            vec![Vec::new()]
        };
        let pairs = kinds
            .into_iter()
            .flat_map(|kind| versions.iter().map(move |&is_glsl3| (kind, is_glsl3)));
        pairs
            .flat_map(|(kind, is_glsl3)| {
                colors.iter().map(move |features| Setup {
                    kind,
                    is_glsl3,
                    features: features.clone(),
                })
            })
            .collect()
    }

    /// Looks for what could be declaring the names that `best` lacks.
    fn with_declarations(&mut self, material: &Material, mut best: Attempt) -> Attempt {
        for _ in 0..ASSUMPTION_ROUNDS {
            let mut assumptions = best.assumptions.clone();
            for error in best.errors().filter(|error| is_undeclared(error)) {
                let name = best.undeclared_at(error.span).unwrap_or(self.sources.text(error.span));
                if assumptions.defines.iter().all(|known| known.0 != name)
                    && self.may_be_given(material, name)
                {
                    assumptions.defines.push((name.to_owned(), error.clone()));
                }
            }
            if assumptions.defines.len() > best.assumptions.defines.len() {
                best = self.attempt(material, assumptions);
            } else if let Some(better) = self
                .with_another_feature(material, &best)
                .or_else(|| self.with_another_branch(material, &best))
            {
                best = better;
            } else {
                break;
            }
        }
        best
    }

    /// Turns on a define that a script sets, if its `#if` branch declares a name that is lacking.
    fn with_another_branch(&mut self, material: &Material, before: &Attempt) -> Option<Attempt> {
        let error = before.errors().find(|error| is_undeclared(error))?;
        let lacking = before.undeclared_at(error.span)?;
        let texts = material.shaders.iter().map(|it| it.text.as_str());
        let conditions =
            texts.flat_map(|text| directives(text, "if").chain(directives(text, "elif")));
        let words =
            conditions.flat_map(|(_, line)| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let is_new = |name: &str| before.assumptions.defines.iter().all(|known| known.0 != name);
        let names: BTreeSet<_> =
            words.filter(|name| !name.is_empty()).take(MOST_CONDITIONS).collect();
        let names: Vec<_> =
            names.into_iter().filter(|name| is_new(name) && self.is_set_by_script(name)).collect();
        names.into_iter().find_map(|name| {
            let mut assumptions = before.assumptions.clone();
            assumptions.defines.push((name.to_owned(), error.clone()));
            let attempt = self.attempt(material, assumptions);
            let is_better =
                attempt.errors().count() < before.errors().count() && attempt.declares(lacking);
            is_better.then_some(attempt)
        })
    }

    fn is_set_by_script(&self, name: &str) -> bool {
        let adds = |script: &std::sync::Arc<str>| three::may_add_name(script, name);
        adds(&self.sources[self.file].text)
            || self.is_for_three == Some(true) && self.three.scripts().iter().any(adds)
    }

    /// Whether something outside the shader's text could be declaring `name`.
    fn may_be_given(&self, material: &Material, name: &str) -> bool {
        let is_capitals = name.len() > 1 && !name.bytes().any(|byte| byte.is_ascii_lowercase());
        is_identifier(name)
            && (material.is_patched
                || is_capitals && !material.has_all_defines
                || self.is_set_by_script(name))
    }

    /// The attempt with one more feature on that has the fewest errors, if that is fewer than before.
    fn with_another_feature(&mut self, material: &Material, before: &Attempt) -> Option<Attempt> {
        let setup =
            before.assumptions.setup.as_ref().filter(|setup| setup.kind == MaterialKind::Shader)?;
        let may_add_colors = material.has_vertex_colors.is_none()
            && !FEATURES[..2].iter().any(|it| setup.features.contains(&it));
        let (errors, lacks_names) = (before.errors().count(), before.errors().any(is_undeclared));
        // Where a count is 0, an array of that size is an error of another kind.
        let has_counts =
            errors > 0 && material.shaders.iter().any(|it| it.text.as_str().contains("NUM_"));
        let features = FEATURES.iter().skip(if may_add_colors { 0 } else { 2 });
        let attempts = features
            .filter(|it| (lacks_names || has_counts) && !setup.features.contains(it))
            .map(|feature| {
                let setup =
                    Setup { features: [&setup.features[..], &[feature]].concat(), ..*setup };
                self.attempt(
                    material,
                    Assumptions { setup: Some(setup), ..before.assumptions.clone() },
                )
            });
        attempts
            .min_by_key(|attempt| attempt.errors().count())
            .filter(|attempt| attempt.errors().count() < errors)
    }

    fn attempt(&mut self, material: &Material, assumptions: Assumptions) -> Attempt {
        let shaders = material
            .shaders
            .iter()
            .map(|it| self.compile(Some(it.stage), &it.text, it.imported, material, &assumptions))
            .collect();
        Attempt { assumptions, shaders }
    }
}
