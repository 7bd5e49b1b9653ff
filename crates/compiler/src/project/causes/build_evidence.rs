//! What the host's code and the build's scripts say of some names and files.

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::word::{is_identifier, is_word_byte};

use super::advice::Define;
use crate::project::Project;
use crate::project::hosts::HostKind;

#[derive(Default)]
pub(super) struct BuildEvidence<'a> {
    /// The names after `-D`, or after `#define` in a string, each with the first value that it gets.
    pub defined: FxHashMap<&'a str, String>,
    /// The names that a string starts with.
    pub quoted: FxHashSet<&'a str>,
}

/// What may stand just before a name, and whether that defines it.
const MARKS: [(&str, bool); 4] = [("-D", true), ("\"#define ", true), ("\"", false), ("'", false)];

/// What ends an argument in a build script.
fn ends_argument(letter: char) -> bool {
    letter.is_whitespace() || "\"'(),;".contains(letter)
}

/// The value that `after_name` gives a define. One that the script computes counts as 1.
fn value_of_define(after_name: &str) -> String {
    let value = after_name.strip_prefix('=').and_then(|it| it.split(ends_argument).next());
    value.filter(|it| !it.is_empty() && !it.contains(['$', '{', '%'])).unwrap_or("1").to_owned()
}

impl<'a> BuildEvidence<'a> {
    pub fn find(project: &Project, names: &[&'a str]) -> BuildEvidence<'a> {
        let mut evidence = BuildEvidence::default();
        let patterns = names.iter().flat_map(|name| MARKS.map(|(mark, _)| format!("{mark}{name}")));
        let Ok(searcher) = AhoCorasick::new(patterns) else { return evidence };
        let by_host = project.search_hosts(|_, file| {
            let mut own = BuildEvidence::default();
            for found in searcher.find_overlapping_iter(&*file.text) {
                let (after, pattern) = (&file.text[found.end()..], found.pattern().as_usize());
                let (name, (_, defines)) =
                    (names[pattern / MARKS.len()], MARKS[pattern % MARKS.len()]);
                if after.bytes().next().is_some_and(is_word_byte) {
                    continue;
                }
                if defines {
                    own.defined.entry(name).or_insert_with(|| value_of_define(after));
                } else {
                    own.quoted.insert(name);
                }
            }
            Some(own)
        });
        for own in by_host.into_iter().rev() {
            evidence.defined.extend(own.defined);
            evidence.quoted.extend(own.quoted);
        }
        evidence
    }
}

/// For each of `file_names`, the `-D` options of each line of a build script that names it.
pub(super) fn defines_beside_files<'a>(
    project: &Project,
    file_names: &FxHashSet<&'a str>,
) -> Vec<(&'a str, Vec<Define>)> {
    let of_line = |line: &str| {
        let mut last_names = line.split(ends_argument).filter_map(|it| it.rsplit('/').next());
        let file = last_names.rfind(|name| file_names.contains(name))?;
        let defines = line.split(ends_argument).filter_map(|argument| {
            let define = argument.strip_prefix("-D")?;
            let (name, rest) = define.split_at(define.find('=').unwrap_or(define.len()));
            is_identifier(name).then(|| (name.to_owned(), value_of_define(rest)))
        });
        Some((*file_names.get(file)?, defines.collect()))
    };
    let by_host = project.search_hosts(|kind, file| {
        let lines = file.text.lines().filter(|line| line.contains("-D"));
        (kind == HostKind::Build).then(|| lines.filter_map(of_line).collect::<Vec<_>>())
    });
    by_host.into_iter().flatten().collect()
}
