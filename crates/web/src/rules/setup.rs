//! The kind of a material and its GLSL version.

use rustc_hash::FxHashSet;
use swizzle_core::SourceMap;
use swizzle_glsl::{Language, Stage, Version, builtins, is_free_name};

use super::{Configuration, Facts, at_line};
use crate::engine::Engine;
use crate::material::{EngineChoice, Material};
use crate::outline::Declaration;
use crate::three::{MaterialKind, Setup};
use crate::{Checker, words};

const FIRST_WITHOUT_WEBGL_1: u32 = 163;

/// What the script says, with Three.js's defaults for what it does not.
pub fn stated_setup(material: &Material, sources: &SourceMap) -> Configuration {
    let mut configuration = Configuration::default();
    let Some(EngineChoice { engine, reason }) = &material.engine else {
        configuration.evidence.push("plain WebGL, because nothing points to an engine".into());
        return configuration;
    };
    if !std::ptr::eq(*engine, Engine::three()) {
        configuration.evidence.push(format!("for {}, because {reason}", engine.name));
    }
    if !engine.is_on_three() {
        configuration.is_version_3 = engine.is_version_3;
        return configuration;
    }
    let (kind, is_glsl3) = (material.kind.unwrap_or_default(), material.is_glsl3 == Some(true));
    configuration.setup =
        Some(Setup { kind, is_glsl3, precision: material.precision, ..Setup::default() });
    let place = material.construction.map(|span| at_line(sources, span));
    configuration.evidence.extend(match (material.patch, material.kind, place) {
        (Some(patch), _, Some(place)) if patch.is_class_known => {
            Some(format!("a {}, patched{place}", patch.built_in.class))
        }
        (Some(patch), _, Some(place)) => Some(format!(
            "a {}, because that has what the patch{place} looks for",
            patch.built_in.class
        )),
        (_, Some(kind), Some(place)) => {
            Some(format!("a {}, because the script makes one{place}", kind.class()))
        }
        (_, Some(kind), None) => {
            Some(format!("a {}, because the other stage of its program is in one", kind.class()))
        }
        _ => None,
    });
    if is_glsl3 {
        configuration.evidence.push("GLSL3, because its `glslVersion` says so".into());
    }
    for &(feature, option) in &material.features {
        configuration.turn_on(feature, &format!("its `{option}` says so"));
    }
    configuration
}

/// Whether [`choose_setup`] has anything to decide.
pub fn has_open_setup(material: &Material, configuration: &Configuration) -> bool {
    let has_version =
        || material.shaders.iter().any(|it| words::version_line(it.text.as_str()).is_some());
    match configuration.setup {
        Some(_) => material.kind.is_none() || material.is_glsl3.is_none(),
        None => !material.is_final && !configuration.is_version_3 && !has_version(),
    }
}

/// Decides what the script has left open, by the shaders as they were compiled with the defaults.
pub fn choose_setup(material: &Material, stages: &[Facts], configuration: &mut Configuration) {
    let Configuration { setup: Some(setup), evidence, .. } = configuration else {
        let reason = sign_of_version_3(stages);
        configuration.is_version_3 = reason.is_some();
        return configuration
            .evidence
            .extend(reason.map(|it| format!("GLSL ES 3.00, because {it}")));
    };
    if material.kind.is_none()
        && material.engine().is_some_and(|it| std::ptr::eq(it, Engine::three()))
    {
        let (kind, reason) = choose_kind(stages);
        setup.kind = kind;
        evidence.insert(0, format!("a {}, because {reason}", kind.class()));
    }
    if material.is_glsl3.is_none() {
        let reason = match setup.kind {
            MaterialKind::Shader => stages.iter().find_map(first_output),
            MaterialKind::Raw => sign_of_version_3(stages),
        };
        setup.is_glsl3 = reason.is_some();
        evidence.extend(reason.map(|reason| format!("GLSL3, because {reason}")));
    }
}

/// Returns whether the shaders are for the `WebGL1Renderer` of an older release.
pub fn choose_webgl_1(checker: &Checker, configuration: &mut Configuration) -> bool {
    let has_renderer = checker.host.three_revision().is_some_and(|it| it < FIRST_WITHOUT_WEBGL_1);
    if let Some(setup) = configuration.setup.as_mut().filter(|it| has_renderer && !it.is_glsl3)
        && let Some(own) = &checker.sources[checker.file].path
        && let Some(script) = checker.evidence().nearest_script_with_renderer(&own.real)
        && script.text.contains("WebGL1Renderer(")
    {
        setup.is_for_webgl_1 = true;
        let script = script.path.spelled.display();
        configuration.evidence.push(format!("WebGL 1, because {script} makes a `WebGL1Renderer`"));
        return true;
    }
    false
}

fn choose_kind(stages: &[Facts]) -> (MaterialKind, String) {
    let declared: Vec<_> = stages.iter().flat_map(prefix_variables_declared).collect();
    let assumed: Vec<_> = stages.iter().flat_map(prefix_variables_assumed).collect();
    // A shader that does both has a mistake, which is the rarer of the two.
    if declared.len() >= assumed.len()
        && let Some(reason) = declared.into_iter().next()
    {
        return (MaterialKind::Raw, reason);
    }
    if let Some(reason) = assumed.into_iter().next() {
        return (MaterialKind::Shader, format!("{reason} without declaring it"));
    }
    // Only a shader that sets a precision can do without the prefix.
    let sets_precision = |stage: &Facts| stage.own_tokens().any(|(_, it)| it.text == "precision");
    if stages.iter().any(sets_precision)
        && let Some(reason) = stages.iter().find_map(clash_with_prefix)
    {
        return (MaterialKind::Raw, reason);
    }
    (MaterialKind::Shader, "it declares nothing that Three.js would".into())
}

/// The active declaration of `name` in the stage's prefix.
fn in_prefix<'a>(stage: &'a Facts, name: &str) -> Option<&'a Declaration<'a>> {
    let declarations = stage.outline.declarations_of(name);
    let mut declarations = declarations.take_while(|it| stage.is_in_prefix(it.span));
    declarations.find(|it| it.is_global && it.skipped_in.is_none())
}

fn is_input(stage: &Facts, declaration: &Declaration) -> bool {
    stage.outline.qualifiers(declaration).any(|word| matches!(word, "uniform" | "attribute" | "in"))
}

fn is_prefix_variable(stage: &Facts, name: &str) -> bool {
    in_prefix(stage, name).is_some_and(|it| is_input(stage, it))
}

/// A sentence for each uniform and attribute of the prefix that the shader declares itself.
fn prefix_variables_declared(stage: &Facts) -> Vec<String> {
    let inputs = stage.own_globals().filter(|it| is_input(stage, it));
    let repeated = inputs.filter(|it| is_prefix_variable(stage, it.name));
    repeated.map(|it| stage.sentence("declares", it.name, it.span)).collect()
}

/// A sentence for each uniform and attribute of the prefix that the shader uses and never declares.
fn prefix_variables_assumed(stage: &Facts) -> Vec<String> {
    let is_own = |name| stage.outline.declarations_of(name).any(|it| !stage.is_in_prefix(it.span));
    let mut seen = FxHashSet::default();
    let words =
        stage.own_tokens().map(|(_, token)| token).filter(|it| it.is_word && seen.insert(it.text));
    let assumed = words.filter(|it| is_prefix_variable(stage, it.text) && !is_own(it.text));
    assumed.map(|it| stage.sentence("uses", it.text, it.span)).collect()
}

/// What GLSL ES 1.00 allows, and a `ShaderMaterial` with its prefix and its version 3.00 does not.
fn clash_with_prefix(stage: &Facts) -> Option<String> {
    if let Some((_, token)) = stage.own_tokens().find(|(_, it)| it.text == "gl_FragData") {
        return Some(stage.sentence("uses", token.text, token.span));
    }
    let is_taken = |it: &Declaration| {
        is_taken_in_version_3(stage, it)
            || it.is_global && in_prefix(stage, it.name).is_some_and(|it| !it.ty.is_empty())
    };
    let own = stage.outline.declarations.iter().filter(|it| !stage.is_in_prefix(it.span));
    let clash =
        own.filter(|it| it.skipped_in.is_none() && !it.ty.is_empty()).find(|it| is_taken(it))?;
    let sentence = stage.sentence("declares", clash.name, clash.span);
    Some(format!("{sentence}, a name that is taken in a ShaderMaterial"))
}

fn is_taken_in_version_3(stage: &Facts, declaration: &Declaration) -> bool {
    let name = declaration.name;
    let is_keyword =
        is_free_name(name, &version_1(stage)) && !is_free_name(name, &version_3(stage));
    is_keyword
        || (declaration.is_global || name == "texture") && is_function_of_version_3(stage, name)
}

/// A declaration that only GLSL ES 1.00 allows, as of a function `round`, unless a number
/// such as `1.0f` rules that version out.
pub fn sign_of_version_1(snippet: &Facts) -> Option<String> {
    let has_suffix =
        |token: &str| token.strip_suffix('f').is_some_and(|it| it.parse::<u64>().is_ok());
    if snippet.outline.tokens.iter().any(|token| token.is_active && has_suffix(token.text)) {
        return None;
    }
    let mut own = snippet
        .outline
        .declarations
        .iter()
        .filter(|it| it.skipped_in.is_none() && !it.ty.is_empty());
    let declaration = own.find(|it| {
        snippet.outline.text(it.scope.start + 1) != "{" && is_taken_in_version_3(snippet, it)
    })?;
    Some(snippet.sentence("declares", declaration.name, declaration.span))
}

fn version_1(stage: &Facts) -> Language {
    Language { version: Version::ES_100, ..stage.shader.module.language }
}

fn version_3(stage: &Facts) -> Language {
    Language { version: Version::ES_300, ..stage.shader.module.language }
}

/// Whether GLSL ES 3.00 has a built-in function of this name, and 1.00 has none.
fn is_function_of_version_3(stage: &Facts, name: &str) -> bool {
    let exists = |language: Language| {
        let signatures = builtins::function(name).into_iter().flat_map(|it| it.signatures);
        signatures.into_iter().any(|signature| language.allows(&signature.gate))
    };
    exists(version_3(stage)) && !exists(version_1(stage))
}

/// Without `GLSL3`, the prefix of a `ShaderMaterial` takes the first output for `gl_FragColor`.
fn first_output(stage: &Facts) -> Option<String> {
    if stage.stage() != Some(Stage::Fragment) {
        return None;
    }
    let output = stage.own_globals().find(|declaration| {
        let qualifiers: Vec<_> = stage.outline.qualifiers(declaration).collect();
        let location = qualifiers.iter().skip_while(|&&word| word != "location").nth(2);
        qualifiers.contains(&"out") && location.is_none_or(|&location| location == "0")
    })?;
    Some(stage.sentence("declares the output", output.name, output.span))
}

/// The first word that only one version has, if that version is 3.00.
fn sign_of_version_3(stages: &[Facts]) -> Option<String> {
    for stage in stages {
        // A shader may define the words of the other version, as Three.js does.
        let own_names = stage.outline.declarations.iter().filter(|it| !stage.is_in_prefix(it.span));
        let own_names: FxHashSet<_> =
            own_names.filter(|it| it.skipped_in.is_none()).map(|it| it.name).collect();
        for (position, token) in stage.own_tokens() {
            let is_sign = match token.text {
                _ if !token.is_word || own_names.contains(token.text) => false,
                "attribute" | "varying" | "gl_FragColor" | "gl_FragData" => return None,
                "in" | "out" | "layout" => token.depth == 0,
                "gl_VertexID" | "gl_InstanceID" => true,
                // The derivatives are functions of 1.00 too, with an extension.
                "dFdx" | "dFdy" | "fwidth" => false,
                name => {
                    stage.outline.text(position + 1) == "(" && is_function_of_version_3(stage, name)
                }
            };
            if is_sign {
                return Some(stage.sentence("uses", token.text, token.span));
            }
        }
    }
    None
}
