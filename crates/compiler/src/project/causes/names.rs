//! Tells the names that a build supplies from those that are misspelt.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::MANY;
use super::build_evidence::BuildEvidence;
use super::lacks::{LackedName, Scope};
use crate::project::Project;

/// So many files must lack a name for that alone to show that it is no slip.
const FILES_FOR_CERTAINTY: usize = 5;

#[derive(Default)]
struct Evidence<'a> {
    shaders: FxHashSet<usize>,
    files: FxHashSet<&'a std::path::Path>,
    has_near_name: bool,
    is_in_skipped_text: bool,
    is_local: bool,
}

/// The names to take on trust, the most lacked first. `shaders` has what each shader lacks.
///
/// A name qualifies if the build defines it, or if many lack it and either a skipped branch declares
/// it or no name in scope is near. Beside such a name, less will do: that the host quotes it, that a
/// skipped branch declares it, or that two files lack it.
pub(super) fn supplied_by_the_build(project: &Project, shaders: &[&[LackedName]]) -> Vec<String> {
    if shaders.iter().filter(|names| !names.is_empty()).count() < MANY {
        return Vec::new();
    }
    let mut lacked = BTreeMap::<&str, Evidence>::new();
    for (position, names) in shaders.iter().enumerate() {
        for name in *names {
            let evidence = lacked.entry(&name.name).or_default();
            evidence.shaders.insert(position);
            evidence.files.insert(name.site.real_path());
            evidence.has_near_name |= name.has_near_name;
            evidence.is_in_skipped_text |= name.skipped_declaration == Some(Scope::Global);
            evidence.is_local |= name.skipped_declaration == Some(Scope::Local);
        }
    }
    lacked.retain(|_, evidence| !evidence.is_local);
    let build = BuildEvidence::find(project, &lacked.keys().copied().collect::<Vec<_>>());
    let is_certain = |name: &str, evidence: &Evidence| {
        build.defined.contains_key(name)
            || evidence.is_in_skipped_text && evidence.shaders.len() >= MANY
            || evidence.files.len() >= FILES_FOR_CERTAINTY && !evidence.has_near_name
    };
    let certain = lacked.iter().filter(|(name, evidence)| is_certain(name, evidence));
    let incomplete: FxHashSet<_> = certain.flat_map(|(_, it)| &it.shaders).copied().collect();
    let is_likely = |name: &str, evidence: &Evidence| {
        evidence.shaders.is_subset(&incomplete)
            && (build.quoted.contains(name)
                || evidence.is_in_skipped_text
                || evidence.files.len() > 1)
    };
    let mut supplied: Vec<_> =
        lacked.iter().filter(|(name, it)| is_certain(name, it) || is_likely(name, it)).collect();
    supplied.sort_by_key(|(_, evidence)| std::cmp::Reverse(evidence.shaders.len()));
    supplied.into_iter().map(|(&name, _)| name.to_owned()).collect()
}
