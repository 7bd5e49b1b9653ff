//! Finds the configuration of one material, and checks it in that.
//!
//! A material is first compiled as its script says. That tells which of its text is active and
//! which names it lacks. It is compiled again only if the rules, given those facts, change something.

use swizzle_core::{Diagnostic, Origin, SourceMap, Span, raw};
use swizzle_glsl::codes::REDEFINITION;

use crate::compile::Compiled;
use crate::material::Material;
use crate::prepare::Prepared;
use crate::rules::{self, Configuration, Facts};
use crate::three::{FEATURES, MaterialKind};
use crate::{CheckedShader, Checker, codes, uniforms};

/// A branch that one round turns on may lack names of its own. Nearly always one round is all.
const MOST_ROUNDS: usize = 8;

/// Whether `span` is in text that Three.js or another engine has written.
fn is_in_engine_text(sources: &SourceMap, span: Span) -> bool {
    sources.origin_files(span).any(|file| matches!(sources[file].origin, Origin::Foreign(_)))
}

impl Checker<'_> {
    /// `None` if no entry point of it turns out to be active.
    pub(crate) fn material_if_entered(
        &mut self,
        material: &Material,
        calls_webgl: bool,
    ) -> Option<Vec<CheckedShader>> {
        let compiled = self.compile_and_judge(material, calls_webgl);
        let has_other_entry = material.engine().is_some_and(|it| !it.entry_points.is_empty());
        let may_have_main = |compiled: &Compiled| {
            let module = &compiled.shader.module;
            module.main.is_some()
                || !module.preprocessing.unknown.is_empty()
                || Facts::of(compiled, self.sources).has_main()
        };
        (has_other_entry || compiled.iter().all(may_have_main))
            .then(|| compiled.into_iter().map(|it| it.shader).collect())
    }

    pub(crate) fn material(
        &mut self,
        material: &Material,
        calls_webgl: bool,
    ) -> Vec<CheckedShader> {
        self.compile_and_judge(material, calls_webgl).into_iter().map(|it| it.shader).collect()
    }

    fn compile_and_judge(&mut self, material: &Material, calls_webgl: bool) -> Vec<Compiled> {
        let prepared: Vec<_> =
            material.shaders.iter().map(|it| self.prepare(it, material, calls_webgl)).collect();
        let mut configuration = rules::stated_setup(material, self.sources);
        let mut compiled = self.compile_material(&prepared, material, &configuration);
        if rules::has_open_setup(material, &configuration) {
            let stated = (configuration.setup.clone(), configuration.is_version_3);
            rules::choose_setup(material, &self.facts(&compiled), &mut configuration);
            if (&configuration.setup, configuration.is_version_3) != (&stated.0, stated.1) {
                compiled = self.compile_material(&prepared, material, &configuration);
            }
        }
        // Only a shader with something amiss waits for the project to be read.
        if compiled.iter().any(|it| !it.shader.diagnostics.is_empty())
            && rules::choose_webgl_1(self, &mut configuration)
        {
            compiled = self.compile_material(&prepared, material, &configuration);
        }
        self.settle(&prepared, material, &mut configuration, &mut compiled);
        self.check_code_for_features(&prepared, material, &configuration, &mut compiled);
        record(&configuration, &mut compiled);
        let is_readable = compiled
            .iter()
            .flat_map(|it| &it.shader.diagnostics)
            .all(|it| !it.is_error() || it.code.id.contains("swizzle"));
        if let Some(given) = material
            .uniforms
            .as_ref()
            .filter(|_| is_readable && material.engine().is_some_and(|it| it.uniforms.is_some()))
        {
            let shaders: Vec<_> = compiled.iter().map(|it| &it.shader).collect();
            let found = uniforms::check(material, given, &shaders, self.sources, self.evidence());
            if let Some(first) = compiled.first_mut() {
                first.shader.diagnostics.extend(found);
            }
        }
        compiled
    }

    /// Supplies what the shaders lack, for as long as there is evidence for more.
    fn settle(
        &mut self,
        prepared: &[Prepared],
        material: &Material,
        configuration: &mut Configuration,
        compiled: &mut Vec<Compiled>,
    ) {
        excuse_given_names(compiled, prepared);
        for _ in 0..MOST_ROUNDS {
            let may_lack_something =
                compiled.iter().flat_map(|it| &it.shader.diagnostics).any(Diagnostic::is_error);
            if !may_lack_something {
                break;
            }
            let switches = configuration.switch_count();
            rules::supply_names(self, material, &self.facts(compiled), configuration);
            if configuration.switch_count() == switches {
                break;
            }
            *compiled = self.compile_material(prepared, material, configuration);
            excuse_given_names(compiled, prepared);
        }
        for Compiled { shader, .. } in compiled {
            drop_errors_about(shader, |name| configuration.trusted_names.contains(name));
            // A feature that was only guessed at may need others, which the user's material has.
            let is_guessed = !configuration.defines.is_empty()
                || material.patch.is_some_and(|it| !it.is_class_known);
            let has_conditions = material.patch.is_some_and(|it| it.has_conditions);
            let is_doubtful = |it: &Diagnostic| {
                is_guessed && is_in_engine_text(self.sources, it.span)
                    || has_conditions && *it.code == REDEFINITION
            };
            drop_errors(shader, is_doubtful);
            shader
                .diagnostics
                .retain(|it| it.is_error() || !is_in_engine_text(self.sources, it.span));
        }
    }

    /// The user's own code under `#ifdef USE_FOG` and the like is there to be used, so it is also
    /// checked with those features on.
    fn check_code_for_features(
        &mut self,
        prepared: &[Prepared],
        material: &Material,
        first: &Configuration,
        compiled: &mut [Compiled],
    ) {
        if first.setup.as_ref().is_none_or(|it| it.kind == MaterialKind::Raw) {
            return;
        }
        let mut configuration = first.clone();
        for text in prepared.iter().map(|it| &it.text) {
            let conditions = raw::directives(text.as_str()).filter(|it| it.name.contains("if"));
            for condition in conditions
                .filter(|it| !is_in_engine_text(self.sources, text.origin(it.range.clone())))
            {
                let tested = raw::words(condition.rest)
                    .filter_map(|word| FEATURES.iter().find(|it| it.gives(word.text)));
                tested.for_each(|feature| {
                    configuration.turn_on(feature, "the shader has code for it")
                });
            }
        }
        if configuration.switch_count() == first.switch_count() {
            return;
        }
        let mut with_features = self.compile_material(prepared, material, &configuration);
        self.settle(prepared, material, &mut configuration, &mut with_features);
        for (Compiled { shader, .. }, other) in compiled.iter_mut().zip(with_features) {
            let skipped = &shader.module.preprocessing.inactive;
            let was_skipped = |it: &Diagnostic| {
                let place = self.sources.user_span(it.span);
                !is_in_engine_text(self.sources, it.span)
                    && skipped.iter().any(|&span| self.sources.user_span(span).contains(place))
            };
            let found: Vec<_> = other
                .shader
                .diagnostics
                .into_iter()
                .filter(|it| it.is_error() && was_skipped(it))
                .collect();
            shader.diagnostics.extend(found);
        }
    }

    fn compile_material(
        &mut self,
        prepared: &[Prepared],
        material: &Material,
        configuration: &Configuration,
    ) -> Vec<Compiled> {
        prepared.iter().map(|it| self.compile(it, material, configuration)).collect()
    }

    fn facts<'a>(&'a self, compiled: &'a [Compiled]) -> Vec<Facts<'a>> {
        compiled.iter().map(|it| Facts::of(it, self.sources)).collect()
    }
}

fn excuse_given_names(compiled: &mut [Compiled], prepared: &[Prepared]) {
    for (stage, own) in compiled.iter_mut().zip(prepared) {
        drop_errors_about(&mut stage.shader, |name| own.given_names.iter().any(|it| it == name));
    }
}

fn drop_errors(shader: &mut CheckedShader, is_excused: impl Fn(&Diagnostic) -> bool) {
    let count = shader.diagnostics.len();
    shader.diagnostics.retain(|it| !it.is_error() || !is_excused(it));
    if shader.diagnostics.len() < count {
        (shader.is_whole, shader.has_excused_errors) = (false, true);
    }
}

/// The names in one macro share a span, and a mistaken one among them keeps its error.
fn drop_errors_about(shader: &mut CheckedShader, is_supplied: impl Fn(&str) -> bool) {
    let module = &shader.module;
    let (supplied, mistaken): (Vec<_>, Vec<_>) =
        module.undeclared.iter().copied().partition(|&(_, name)| is_supplied(&module[name]));
    let is_at = |list: &[(Span, _)], span: Span| list.iter().any(|it| it.0 == span);
    drop_errors(shader, |it| is_at(&supplied, it.span) && !is_at(&mistaken, it.span));
}

/// Gives the shaders the evidence for their configuration, and a lint for each assumed define.
fn record(configuration: &Configuration, compiled: &mut [Compiled]) {
    for Compiled { shader, .. } in compiled.iter_mut() {
        shader.evidence.clone_from(&configuration.evidence);
    }
    let Some(first) = compiled.first_mut() else { return };
    for (name, &span) in &configuration.defines {
        let message =
            format!("`{name}` is not declared, and is taken for a define that is set elsewhere");
        first.shader.diagnostics.push(codes::ASSUMED_DEFINE.at(span, message));
    }
}
