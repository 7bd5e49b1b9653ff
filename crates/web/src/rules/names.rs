//! The features and the defines that account for the names which a shader lacks.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::Span;
use swizzle_glsl::Stage;
use swizzle_glsl::codes::{UNDECLARED, UNDEFINED_MACRO};

use super::conditions::{Conditions, Switch, Switches, simplest};
use super::{Configuration, Facts, colors};
use crate::Checker;
use crate::evidence::declares;
use crate::material::{Material, Patch};
use crate::outline::Outline;
use crate::prepare::is_in_capitals;
use crate::text::UNKNOWN;
use crate::three::{self, FEATURES, Feature, MaterialKind};

/// Only this many of a name's skipped declarations are looked into.
const MOST_DECLARATIONS: usize = 64;

/// A name that active code uses, and that nothing has declared.
struct LackingName<'a> {
    name: &'a str,
    span: Span,
    /// Whether it is built in, though not in this version or without an extension.
    is_built_in: bool,
    is_in_condition: bool,
    /// Whether it looks like a slip for a name that is in scope.
    has_near_name: bool,
}

struct Supplier<'a> {
    checker: &'a Checker<'a>,
    material: &'a Material,
    has_features: bool,
}

/// Adds to `configuration` whatever the running program may be giving that `stages` lack.
pub fn supply_names(
    checker: &Checker,
    material: &Material,
    stages: &[Facts],
    configuration: &mut Configuration,
) {
    let has_features =
        configuration.setup.as_ref().is_some_and(|it| it.kind == MaterialKind::Shader);
    let supplier = Supplier { checker, material, has_features };
    for stage in stages {
        supplier.supply_stage(stage, configuration);
        supply_array_sizes(stage, configuration);
    }
    if has_features
        && configuration.has_feature(three::VERTEX_COLORS)
        && let Some(reason) = stages.iter().find_map(colors::use_of_alpha)
    {
        configuration.turn_on(three::VERTEX_ALPHA, &reason);
    }
}

fn lacking_names<'a>(stage: &Facts<'a>) -> Vec<LackingName<'a>> {
    let (module, diagnostics) = (&stage.shader.module, &stage.shader.diagnostics);
    let spans_of = |code| diagnostics.iter().filter(move |it| it.code == code).map(|it| it.span);
    let undeclared = diagnostics.iter().filter(|it| *it.code == UNDECLARED);
    let undeclared: FxHashMap<_, _> = undeclared.map(|it| (it.span, it.fix.is_some())).collect();
    let reported: FxHashSet<_> = diagnostics.iter().map(|it| it.span).collect();
    let in_code =
        module.undeclared.iter().filter(|it| reported.contains(&it.0)).map(|&(span, name)| {
            LackingName {
                name: &module[name],
                span,
                is_built_in: !undeclared.contains_key(&span),
                is_in_condition: false,
                has_near_name: undeclared.get(&span) == Some(&true),
            }
        });
    let in_conditions = spans_of(&UNDEFINED_MACRO).map(|span| LackingName {
        name: stage.sources.text(span),
        span,
        is_built_in: false,
        is_in_condition: true,
        has_near_name: false,
    });
    let mut seen = FxHashSet::default();
    in_code.chain(in_conditions).filter(|it| seen.insert(it.name)).collect()
}

/// An array can't have the size 0, so a count that is its size must be more.
fn supply_array_sizes(stage: &Facts, configuration: &mut Configuration) {
    for (position, token) in stage.own_tokens() {
        if token.text == "0"
            && (stage.outline.text_before(position), stage.outline.text(position + 1)) == ("[", "]")
            && let Some(count) = three::zero_count_at(stage.sources, token.span)
            && let Some(feature) = FEATURES.iter().find(|feature| feature.gives(count))
        {
            configuration.turn_on(feature, &stage.sentence("sizes an array by", count, token.span));
        }
    }
}

impl Supplier<'_> {
    fn supply_stage(&self, stage: &Facts, configuration: &mut Configuration) {
        let module = &stage.shader.module;
        let macros = module.preprocessing.macros.iter().map(|it| &module[it.name]);
        let given = self.checker.options.defines.iter().map(|it| it.0.as_str());
        let defined: FxHashSet<_> = macros.chain(given).chain(["GL_ES", "__VERSION__"]).collect();
        let conditions = Conditions {
            stage,
            is_defined: &|name| defined.contains(name),
            switch_for: &|name| self.switch_for(name),
        };
        let tokens = stage.outline.tokens.iter().enumerate();
        let positions = LazyCell::new(|| {
            tokens
                .map(|(position, token)| (token.span.start, position))
                .collect::<FxHashMap<_, _>>()
        });
        let tone_mapping = LazyCell::new(|| three::tone_mapping(self.checker.host));
        let tone_mapping = LazyCell::new(|| Outline::of_text(&tone_mapping));
        let is_of_tone_mapping = |name| {
            stage.stage() == Some(Stage::Fragment)
                && self.may_turn_on(three::TONE_MAPPING)
                && tone_mapping.declarations_of(name).any(|it| it.is_global)
        };
        for lacking in lacking_names(stage) {
            let LackingName { name, span, .. } = lacking;
            let reason = stage.sentence("uses", name, span);
            // A name in a condition has no position. Whatever is global may be what it means.
            let position = positions.get(&span.start).copied().unwrap_or(usize::MAX - 1);
            if let Some(feature) = self.feature_for(name) {
                configuration.turn_on(FEATURES[feature], &reason);
            } else if let Some(switches) = switches_that_declare(&conditions, name, position) {
                for switch in switches {
                    match switch {
                        Switch::Feature(feature) => {
                            configuration.turn_on(FEATURES[feature], &reason)
                        }
                        Switch::Define(define) => {
                            let reason = format!(
                                "a script sets it and {reason}, which is declared under it"
                            );
                            assume_define(configuration, &define, span, &reason);
                        }
                        Switch::DefineOfThree(define) => {
                            let reason = format!(
                                "Three.js may set it and {reason}, which is declared under it"
                            );
                            assume_define(configuration, &define, span, &reason);
                        }
                    }
                }
            } else if is_of_tone_mapping(name) {
                configuration.turn_on(three::TONE_MAPPING, &reason);
            } else if let Some(reason) = self.excuse_for(&lacking, stage, position) {
                if lacking.is_in_condition || is_in_capitals(name) {
                    assume_define(configuration, name, span, reason);
                } else if configuration.trusted_names.insert(name.to_owned()) {
                    configuration.evidence.push(format!(
                        "`{name}` is taken to be declared elsewhere, because {reason}"
                    ));
                }
            }
        }
    }

    /// Whether the material's own options leave room for `feature`.
    fn may_turn_on(&self, feature: &Feature) -> bool {
        let is_color = [three::VERTEX_COLORS, three::VERTEX_ALPHA].contains(&feature);
        let is_ruled_out = is_color && self.material.has_vertex_colors == Some(false)
            || feature == three::CLIP_DISTANCE && self.material.has_no_extensions;
        self.has_features && !is_ruled_out
    }

    fn feature_for(&self, name: &str) -> Option<usize> {
        FEATURES.iter().position(|feature| feature.gives(name) && self.may_turn_on(feature))
    }

    fn switch_for(&self, name: &str) -> Option<Switch> {
        let by_script = || self.is_set_by_script(name).then(|| Switch::Define(name.to_owned()));
        let by_three =
            || self.is_defined_by_three(name).then(|| Switch::DefineOfThree(name.to_owned()));
        self.feature_for(name).map(Switch::Feature).or_else(by_script).or_else(by_three)
    }

    fn is_defined_by_three(&self, name: &str) -> bool {
        let lacks_option = |patch: Patch| patch.is_class_known && !patch.built_in.may_define(name);
        let is_ruled_out = FEATURES.iter().any(|it| it.gives(name) && !self.may_turn_on(it))
            || self.material.patch.is_some_and(lacks_option);
        self.has_features
            && is_in_capitals(name)
            && !is_ruled_out
            && three::may_define(self.checker.host, name)
    }

    fn is_set_by_script(&self, name: &str) -> bool {
        let evidence = self.checker.evidence();
        evidence.some_script_sets_define(name)
            || is_in_capitals(name)
                && !self.material.has_all_defines
                && evidence.some_script_names_as_data(name)
    }

    /// Why something outside the shader's text could be giving it the name at `position`.
    fn excuse_for(
        &self,
        lacking: &LackingName,
        stage: &Facts,
        position: usize,
    ) -> Option<&'static str> {
        let (name, material, evidence) = (lacking.name, self.material, self.checker.evidence());
        let is_called = stage.outline.text(position + 1) == "(";
        let unknown = &stage.shader.module.preprocessing.unknown;
        if unknown.iter().any(|it| it.start < lacking.span.start) {
            let lacks_chunks = self.checker.host.three_revision().is_none()
                && material.engine().is_some_and(|it| it.is_on_three());
            let has_failed_include =
                unknown.iter().any(|&it| !stage.sources.text(it).contains(UNKNOWN));
            let is_slip =
                lacking.has_near_name && !is_called && !lacks_chunks && !has_failed_include;
            return (!is_slip || evidence.anything_declares(name) || self.is_of_three(name))
                .then_some("unknown text stands before it");
        }
        let is_part_of_built_in = material.patch.is_some_and(|it| !it.is_class_known)
            || material.engine().is_some_and(|it| it.extends_built_in_materials);
        if is_part_of_built_in
            && (self.checker.host.three_revision().is_none() || self.is_of_three(name))
        {
            Some("some material of Three.js declares it")
        } else if lacking.is_built_in {
            (!material.is_final && evidence.some_piece_declares(name))
                .then_some("a piece of GLSL in the project declares it")
        } else if self.is_defined_by_three(name) {
            Some("Three.js may set it")
        } else if material.is_final && lacking.has_near_name && !is_in_capitals(name) {
            // The commonest mistake of all should not wait for the whole project to be read.
            evidence.own_script_sets_define(name).then_some("a script sets it")
        } else if self.is_set_by_script(name) {
            Some("a script sets it")
        } else if !material.is_final
            && (is_called || !lacking.has_near_name)
            && evidence.some_package_adds_to_shaders()
        {
            Some("a package adds to the project's shaders")
        } else {
            (!material.is_final && evidence.some_piece_declares(name))
                .then_some("a piece of GLSL in the project declares it")
        }
    }

    fn is_of_three(&self, name: &str) -> bool {
        self.has_features
            && three::chunk_texts(self.checker.host).any(|chunk| declares(chunk.as_str(), name))
    }
}

/// What leads into a skipped branch that declares `name` for the token at `position`.
fn switches_that_declare(conditions: &Conditions, name: &str, position: usize) -> Option<Switches> {
    let declarations = conditions.stage.outline.declarations_of(name);
    let branches =
        declarations.filter(|it| it.scope.contains(&position)).filter_map(|it| it.skipped_in);
    let choices = branches.take(MOST_DECLARATIONS).filter_map(|branch| conditions.to_reach(branch));
    simplest(choices.filter(|switches| !switches.is_empty()))
}

fn assume_define(configuration: &mut Configuration, name: &str, span: Span, reason: &str) {
    if !configuration.defines.contains_key(name) {
        configuration.defines.insert(name.to_owned(), span);
        let sentence =
            format!("`{name}` is taken for a define that is set elsewhere, because {reason}");
        configuration.evidence.push(sentence);
    }
}
