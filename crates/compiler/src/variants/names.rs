//! Which names a build could define, and which the shader decides itself.

use rustc_hash::FxHashSet;
use swizzle_core::branches::{Branch, BranchRole, branch_at};
use swizzle_core::raw;

/// A header that several languages share tells them apart by names with one of these parts.
const OTHER_LANGUAGES: [&str; 6] = ["HLSL", "MSL", "METAL", "WGSL", "CUDA", "CPP"];

/// Whether a build of GLSL might define this word of a condition, going by the word alone.
pub(crate) fn is_for_a_build_to_define(name: &str) -> bool {
    let is_built_in = name.starts_with("GL_") || name.starts_with("__") || name == "VULKAN";
    let is_for_another_language =
        name.ends_with("_CPU") || name.split('_').any(|part| OTHER_LANGUAGES.contains(&part));
    !is_built_in && name != "defined" && !is_for_another_language
}

#[derive(Default)]
pub(super) struct Names {
    /// Those that the settings give, and those that the sources define other than as a default.
    decided: FxHashSet<String>,
    /// The words that stand in code or in macros, where a define would need a real value.
    in_code: FxHashSet<String>,
}

impl Names {
    pub fn with_given(given: impl Iterator<Item = String>) -> Names {
        Names { decided: given.collect(), ..Names::default() }
    }

    pub fn note_text(&mut self, text: &str, structure: &[Branch]) {
        let mut code_start = 0;
        for directive in raw::directives(text) {
            let mut words = raw::words(directive.rest).map(|word| word.text.to_owned());
            if directive.name == "define" {
                let innermost = branch_at(structure, directive.range.start);
                let around = std::iter::successors(innermost, |&it| structure[it].parent);
                let is_dead = around.into_iter().any(|it| structure[it].condition.trim() == "0");
                let is_default = |name: &String| {
                    innermost.is_some_and(|it| {
                        matches!(&structure[it].role, BranchRole::DefaultOf(own) if own == name)
                    })
                };
                self.decided.extend(words.next().filter(|name| !is_dead && !is_default(name)));
                self.in_code.extend(words);
            }
            self.note_code(&text[code_start..directive.range.start]);
            code_start = directive.next_line;
        }
        self.note_code(&text[code_start..]);
    }

    fn note_code(&mut self, code: &str) {
        for word in raw::words(code) {
            if !self.in_code.contains(word.text) {
                self.in_code.insert(word.text.to_owned());
            }
        }
    }

    /// Whether a build could choose the value of `name`.
    pub fn is_free(&self, name: &str) -> bool {
        is_for_a_build_to_define(name) && !self.decided.contains(name)
    }

    pub fn is_in_code(&self, name: &str) -> bool {
        self.in_code.contains(name)
    }
}
