//! Plants mistakes in real projects. The places are found by plain text search, never by asking Swizzle,
//! so a shader that Swizzle overlooks counts against it.

pub mod mains;
pub mod patches;
mod project;
mod text;
pub mod uniforms;

use std::ops::Range;

pub use project::{Project, Source, projects_in};

/// One mistake, and the diagnostic that counts as finding it.
pub struct Mistake {
    range: Range<usize>,
    replacement: String,
    pub expected: Expected,
}

pub enum Expected {
    /// A diagnostic whose code contains this.
    Code(&'static str),
    /// An error whose message contains this name.
    ErrorNaming(String),
    /// An error that the untouched line does not have.
    NewError,
}

/// Gives an entry for each place that it finds in a file: `None` where it has no mistake to plant.
pub type Planter = fn(&Source, &mut fastrand::Rng) -> Vec<Option<Mistake>>;

impl Mistake {
    fn insertion(at: usize, text: &str, expected: Expected) -> Self {
        Self { range: at..at, replacement: text.to_owned(), expected }
    }

    /// Misspells the name at `range`, and expects an error about the new name.
    fn misspelling(text: &str, range: Range<usize>) -> Self {
        let replacement = text::misspelt(&text[range.clone()]);
        Self { range, expected: Expected::ErrorNaming(replacement.clone()), replacement }
    }

    pub fn line_in(&self, text: &str) -> u32 {
        text[..self.range.start].matches('\n').count() as u32 + 1
    }

    pub fn planted_text(&self) -> &str {
        self.replacement.trim()
    }
}

/// `text` with all of `mistakes`. Every line keeps its number.
pub fn plant(text: &str, mistakes: &[Mistake]) -> String {
    let mut from_the_end: Vec<_> = mistakes.iter().collect();
    from_the_end.sort_by_key(|mistake| std::cmp::Reverse(mistake.range.start));
    let mut planted = text.to_owned();
    for mistake in from_the_end {
        planted.replace_range(mistake.range.clone(), &mistake.replacement);
    }
    planted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planted(planter: Planter, text: &str) -> String {
        let source = Source { name: "a.js".into(), path: "a.js".into(), text: text.into() };
        let mistakes = planter(&source, &mut fastrand::Rng::with_seed(1));
        plant(text, &mistakes.into_iter().flatten().collect::<Vec<_>>())
    }

    #[test]
    fn a_main_in_a_comment_or_a_search_string_is_left_alone() {
        let text = "// void main() { shade; }\ntext.replace('void main() {', other);";
        assert_eq!(planted(mains::bad_swizzles, text), text);
    }

    #[test]
    fn only_a_name_that_the_glsl_reads_is_misspelt() {
        let text = "`void main() { vec3 fresh = ${outer} * shade.rgba; /* note */ }`";
        assert_eq!(planted(mains::misspelt_names, text), text.replace("shade", "shaed"));
    }

    #[test]
    fn only_the_key_of_a_declared_uniform_is_misspelt() {
        let text = "f(`uniform float time;`, { uniforms: { other: { time: 1 }, time: 0 } })";
        assert_eq!(planted(uniforms::misspelt_keys, text), text.replace("time: 0", "tiem: 0"));
    }

    #[test]
    fn a_patch_gets_each_kind_of_mistake() {
        let text = "onBeforeCompile = (s) => s.vertexShader.replace('<common>', `x = lift;`)";
        assert_eq!(planted(patches::misspelt_searches, text), text.replace("common", "commno"));
        assert_eq!(planted(patches::misspelt_names, text), text.replace("lift", "litf"));
        assert!(planted(patches::wrong_types, text).contains("lift; float planted"));
    }
}
