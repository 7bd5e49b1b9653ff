//! Which warnings are shown and how severely: by the settings, then by comments in the source.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use swizzle_core::{Code, Diagnostic, Policy, Severity, Source, SourceMap};

use crate::codes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

const GROUPS: [(&str, Policy); 3] =
    [("warnings", Policy::Warning), ("cost", Policy::Cost), ("style", Policy::Style)];

fn is_group(name: &str) -> bool {
    GROUPS.iter().any(|group| group.0 == name)
}

fn covers(name: &str, code: &Code) -> bool {
    name.eq_ignore_ascii_case(code.id) || GROUPS.contains(&(name, code.policy))
}

fn validate(name: &str) -> Result<(), String> {
    if !is_group(name) && codes::find(name)?.policy == Policy::Error {
        return Err(format!("`{name}` is an error, so it has no level to set"));
    }
    Ok(())
}

/// Checks the names of levels that are given together, and orders them so that a lint beats its group.
pub(crate) fn layer(
    levels: impl IntoIterator<Item = (String, Level)>,
) -> Result<Vec<(String, Level)>, String> {
    let mut levels: Vec<_> = levels.into_iter().collect();
    levels.iter().try_for_each(|(name, _)| validate(name))?;
    levels.sort_by_key(|(name, _)| !is_group(name));
    Ok(levels)
}

impl crate::Settings {
    /// Adds levels that beat the earlier ones. Among them, a lint beats its group.
    pub fn set_levels(
        &mut self,
        levels: impl IntoIterator<Item = (String, Level)>,
    ) -> Result<(), crate::Error> {
        self.lints.extend(layer(levels).map_err(crate::Error::Usage)?);
        Ok(())
    }

    /// These settings, with the lints of `policy` on unless they say otherwise.
    pub(crate) fn with_group_on(&self, policy: Policy) -> crate::Settings {
        let group = GROUPS
            .iter()
            .filter(|group| group.1 == policy)
            .map(|group| (group.0.to_owned(), Level::Warn));
        crate::Settings { lints: group.chain(self.lints.iter().cloned()).collect(), ..self.clone() }
    }

    /// How a diagnostic of this kind is reported; `None` if it is not.
    pub fn severity(&self, code: &Code) -> Option<Severity> {
        let level =
            self.lints.iter().rev().find(|(name, _)| covers(name, code)).map(|entry| entry.1);
        match (code.policy, level) {
            (Policy::Error, _) | (_, Some(Level::Deny)) => Some(Severity::Error),
            (_, Some(Level::Warn)) | (Policy::Warning, None) => Some(Severity::Warning),
            (Policy::Info, None) => Some(Severity::Info),
            (_, Some(Level::Allow)) | (Policy::Cost | Policy::Style, None) => None,
        }
    }

    /// Gives each lint its severity, and drops those that are allowed or silenced.
    pub(crate) fn apply_levels(&self, sources: &SourceMap, diagnostics: &mut Vec<Diagnostic>) {
        let mut comments = FxHashMap::default();
        let mut misspelled = Vec::new();
        diagnostics.retain_mut(|diagnostic| {
            if diagnostic.code.policy == Policy::Error {
                return true;
            }
            let Some(severity) = self.severity(diagnostic.code) else { return false };
            diagnostic.severity = severity;
            let span = sources.user_span(diagnostic.span);
            let Some(file) = sources.file_of(span) else { return true };
            let line = sources[file].line_index(span.start);
            let silencers =
                comments.entry(file).or_insert_with(|| silencers(&sources[file], &mut misspelled));
            let names = [Some(line), None].into_iter().filter_map(|line| silencers.get(&line));
            !names.flatten().any(|name| covers(name, diagnostic.code))
        });
        if let Some(severity) = self.severity(&codes::UNKNOWN_LINT) {
            diagnostics.extend(
                misspelled.into_iter().map(|diagnostic| Diagnostic { severity, ..diagnostic }),
            );
        }
    }
}

/// The names that are silenced on each line, and under `None` in the whole file.
type Silencers<'a> = FxHashMap<Option<usize>, FxHashSet<&'a str>>;

/// `// swizzle: allow(a, b)` covers its own line, and the next if it stands alone.
/// `// swizzle: allow-file(a, b)` covers the file.
fn silencers<'a>(source: &'a Source, misspelled: &mut Vec<Diagnostic>) -> Silencers<'a> {
    const MARK: &str = "swizzle:";
    let text = &*source.text;
    let mut silencers = Silencers::default();
    for at in memchr::memmem::find_iter(text.as_bytes(), MARK) {
        let span = source.span().slice(at, MARK.len());
        let line = source.line_index(span.start);
        let before = text[source.line_starts()[line] as usize..at].trim();
        let rest = text[at + MARK.len()..].lines().next().unwrap_or_default();
        let Some((verb, rest)) = rest.split_once('(') else { continue };
        let lines = match verb.trim() {
            _ if !before.ends_with("//") && !before.ends_with("/*") => continue,
            "allow-file" => [None; 2],
            "allow" => [Some(line), Some(line + usize::from(before.len() == 2))],
            _ => continue,
        };
        for name in rest.split(')').next().unwrap_or_default().split(',').map(str::trim) {
            misspelled
                .extend(validate(name).err().map(|message| codes::UNKNOWN_LINT.at(span, message)));
            lines.iter().for_each(|&line| _ = silencers.entry(line).or_default().insert(name));
        }
    }
    silencers
}
