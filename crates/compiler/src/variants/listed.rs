//! The combinations of the values that the settings list for defines.
//!
//! Only the defines that a shader's files mention are varied, so a project can list many without
//! multiplying the work for every shader.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use swizzle_core::{SourceMap, raw};

use super::Defines;
use crate::{Error, Settings, VariedDefine};

/// A shader with more variants than this is refused, since checking it would seem to hang.
const MOST_VARIANTS: usize = 1 << 14;

pub(super) struct Combinations {
    defines: Vec<VariedDefine>,
    /// The positions of the defines that the sources so far mention, in the order of discovery.
    /// A later one changes more slowly, so discovering it only adds combinations at the end.
    mentioned: Vec<usize>,
    /// The number of the next combination.
    next: usize,
    /// The texts that have been searched, by their addresses, which holding them keeps unique.
    searched: FxHashSet<*const u8>,
    held_texts: Vec<Arc<str>>,
}

fn mentions(text: &str, name: &str) -> bool {
    let name = name.split('(').next().unwrap_or(name);
    text.contains(name) && raw::words(text).any(|word| word.text == name)
}

/// The texts from the position `first` on, without the one that the defines themselves make.
fn texts(sources: &SourceMap, first: usize) -> impl Iterator<Item = &Arc<str>> {
    let with_path = sources.iter().skip(first).filter(|(_, source)| source.path.is_some());
    with_path.map(|(_, source)| &source.text)
}

/// Whether the body of one of these macros mentions `name`.
fn is_in_a_define(settings: &Settings, name: &str) -> bool {
    let listed = settings.varied_defines.iter().flat_map(|it| it.values.iter().flatten());
    settings.defines.iter().map(|(_, body)| body).chain(listed).any(|body| mentions(body, name))
}

/// A define that a build has to be given a value for: the sources mention it, and it is not
/// undefined in any variant.
pub(crate) fn first_unchosen_define<'a>(
    settings: &'a Settings,
    sources: &SourceMap,
) -> Option<&'a VariedDefine> {
    let always_defined = settings.varied_defines.iter().filter(|it| !it.values.contains(&None));
    always_defined.into_iter().find(|define| {
        is_in_a_define(settings, &define.name)
            || texts(sources, 0).any(|text| mentions(text, &define.name))
    })
}

impl Combinations {
    pub fn new(settings: &[Arc<Settings>]) -> Combinations {
        let (mut defines, mut mentioned) = (Vec::<VariedDefine>::new(), Vec::new());
        for settings in settings {
            for define in &settings.varied_defines {
                if define.values.is_empty() || defines.iter().any(|it| it.name == define.name) {
                    continue;
                }
                if is_in_a_define(settings, &define.name) {
                    mentioned.push(defines.len());
                }
                defines.push(define.clone());
            }
        }
        let (searched, held_texts) = Default::default();
        Combinations { defines, mentioned, next: 1, searched, held_texts }
    }

    pub fn is_empty(&self) -> bool {
        self.defines.is_empty()
    }

    pub fn first(&self) -> Defines {
        self.defines.iter().map(|it| (it.name.clone(), it.values[0].clone())).collect()
    }

    /// The next combination for the shader at `path`, if there is one.
    pub fn next(&mut self, path: &Path) -> Result<Option<Defines>, Error> {
        let counts = self.mentioned.iter().map(|&position| self.defines[position].values.len());
        let total = counts.fold(1, usize::saturating_mul);
        if total > MOST_VARIANTS {
            return Err(Error::Usage(format!(
                "{}: the listed defines give it more than {MOST_VARIANTS} variants; \
                 list fewer values, or use `--all-branches`",
                path.display()
            )));
        }
        if self.next >= total {
            return Ok(None);
        }
        let (mut defines, mut number) = (self.first(), self.next);
        for VariedDefine { name, values } in self.mentioned.iter().map(|&it| &self.defines[it]) {
            defines.insert(name.clone(), values[number % values.len()].clone());
            number /= values.len();
        }
        self.next += 1;
        Ok(Some(defines))
    }

    /// Looks for the defines in the sources from the position `first` on.
    pub fn note_mentions(&mut self, sources: &SourceMap, first: usize) {
        let known = self.held_texts.len();
        for text in texts(sources, first) {
            if self.mentioned.len() == self.defines.len() || !self.searched.insert(text.as_ptr()) {
                continue;
            }
            self.held_texts.push(text.clone());
            for (position, define) in self.defines.iter().enumerate() {
                if !self.mentioned.contains(&position) && mentions(text, &define.name) {
                    self.mentioned.push(position);
                }
            }
        }
        if self.held_texts.len() > known && self.mentioned.len() < self.defines.len() {
            self.note_pasted_names();
        }
    }

    /// A name that `##` can make of two words counts as mentioned.
    fn note_pasted_names(&mut self) {
        if !self.held_texts.iter().any(|text| text.contains("##")) {
            return;
        }
        let words = self.held_texts.iter().flat_map(|text| raw::code(text));
        let words: FxHashSet<_> = words.map(|token| token.text).collect();
        for (position, VariedDefine { name, .. }) in self.defines.iter().enumerate() {
            let mut halves = (1..name.len()).filter_map(|at| name.split_at_checked(at));
            if !self.mentioned.contains(&position)
                && halves.any(|(start, end)| words.contains(start) && words.contains(end))
            {
                self.mentioned.push(position);
            }
        }
    }

    pub fn drop_listed(&self, defines: &mut Defines) {
        defines.retain(|name, _| self.defines.iter().all(|listed| listed.name != *name));
    }

    /// Leaves out the listed defines that can make no difference to this shader.
    pub fn drop_unmentioned(&self, defines: &mut Defines) {
        for (position, define) in self.defines.iter().enumerate() {
            if !self.mentioned.contains(&position) {
                defines.remove(&define.name);
            }
        }
    }
}
