//! The names of host types and of their fields.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::word::is_word_letter;

use super::HostType;

/// Gives each type its record's name. Where different records have one name, each gets a part of
/// its file's path too. The names do not depend on the order of the types.
pub(super) fn name_types(types: &mut [HostType], reserved: &'static str) {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for ty in types {
        let record = ty.record;
        by_name.entry(record.name.as_str()).or_default().push(ty);
    }
    // A name that needs no change is given out before a made one can take it.
    let mut groups: Vec<_> = by_name.into_iter().collect();
    groups.sort_by_key(|(_, namesakes)| namesakes.len() > 1);
    let mut names = Names::new(reserved);
    for (name, mut namesakes) in groups {
        namesakes.sort_by_cached_key(|ty| (ty.places.clone(), ty.record.size));
        let files: BTreeSet<_> = namesakes.iter().map(|ty| ty.first_file()).collect();
        let (parts, has_namesake) = (parts_that_tell_apart(&files), namesakes.len() > 1);
        for ty in namesakes {
            let words = std::iter::once(name).chain(path_words(ty.first_file(), parts));
            ty.name = names.fresh(&words.collect::<Vec<_>>().join("_"));
            ty.has_namesake = has_namesake;
        }
    }
}

/// The fewest parts for [`path_words`] that tell as many of `files` apart as their whole paths do.
fn parts_that_tell_apart(files: &BTreeSet<&str>) -> usize {
    let different = |parts| {
        let words = files.iter().map(|file| path_words(file, parts).collect::<Vec<_>>());
        words.collect::<FxHashSet<_>>().len()
    };
    let most = different(usize::MAX);
    (0..).find(|&parts| different(parts) == most).unwrap_or_default()
}

/// The words in some `parts` of a path: first its stem, then its extension, then folder by folder.
fn path_words(path: &str, parts: usize) -> impl Iterator<Item = &str> {
    let mut starts = path.rmatch_indices(['/', '\\']).map(|(separator, _)| separator + 1);
    let end = &path[starts.nth(parts.saturating_sub(2)).unwrap_or(0)..];
    let chosen = match parts {
        0 => "",
        1 => end.split_once('.').map_or(end, |(stem, _)| stem),
        _ => end,
    };
    chosen.split(|letter| letter == '_' || !is_word_letter(letter)).filter(|word| !word.is_empty())
}

/// Hands out identifiers, each once, and none that the language keeps.
pub(super) struct Names {
    reserved: &'static str,
    taken: FxHashSet<String>,
    /// The last number that each name was given.
    numbers: FxHashMap<String, u32>,
}

impl Names {
    pub(super) fn new(reserved: &'static str) -> Names {
        Names { reserved, taken: FxHashSet::default(), numbers: FxHashMap::default() }
    }

    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        let stem = if self.reserved.split_whitespace().any(|word| word == wanted) {
            format!("{wanted}_")
        } else {
            wanted.to_owned()
        };
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}
