use std::collections::HashSet;

use swizzle_glsl::{Extension, Extensions, Language, Version, builtins};

use super::*;

#[test]
fn every_built_in_is_found_by_name_and_described() {
    let mut names = HashSet::new();
    for function in builtins::functions() {
        assert!(names.insert(function.name) && function.doc.ends_with('.'), "{}", function.name);
        assert_eq!(builtins::function(function.name), Some(function));
    }
    for variable in builtins::variables() {
        assert!(
            builtins::variables_named(variable.name).any(|it| it == variable)
                && variable.doc.ends_with('.'),
            "{}",
            variable.name
        );
    }
}

#[test]
fn every_function_has_overloads_in_some_language() {
    let extensions = Extensions::of(&Extension::all().collect::<Vec<_>>());
    let languages = [
        (Version::DESKTOP_460, VULKAN),
        (Version::DESKTOP_460, Target::OpenGl),
        (Version::DESKTOP_110, Target::OpenGl),
        (Version::ES_100, Target::OpenGl),
    ];
    for function in builtins::functions() {
        let mut count = 0;
        for (version, target) in languages {
            function
                .overloads(&Language { extensions, ..Language::plain(version, target) }, |_| {
                    count += 1
                });
        }
        assert!(count > 0, "{}", function.name);
    }
}
