//! Renaming. It is refused unless every mention of the name is accounted for, and the files
//! mean the same afterwards.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use rustc_hash::FxHashSet;
use swizzle_compiler::core::index::{Definition, NameKind};
use swizzle_compiler::core::word::is_word_letter;
use swizzle_compiler::core::{Edit, Origin, Source, Span};
use swizzle_compiler::inputs::Kind;

use crate::diagnostics::workspace_edit;
use crate::knowledge::Knowledge;
use crate::references::Sighting;
use crate::workspace::Workspace;
use crate::{Outcome, places};

const NO_NAME: &str = "there is no name here that the source declares";

/// A file's text, and its edits by their first byte, each with its last and its range.
type FileEdits = (Arc<str>, BTreeMap<usize, (usize, TextEdit)>);

fn check_renamable(knowledge: &Knowledge, definition: &Definition) -> Outcome<()> {
    let is_own = knowledge.sources().editable_span(definition.span).is_some();
    match definition.fixed.or((!is_own).then_some("it is declared in text that is not yours")) {
        Some(why) => Err(format!("`{}` can't be renamed: {why}", definition.name)),
        None => Ok(()),
    }
}

/// The offsets of `name` as a whole word, outside comments and, if asked, strings.
fn mentions<'a>(
    text: &'a str,
    name: &'a str,
    skips_strings: bool,
) -> impl Iterator<Item = usize> + 'a {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (next, &text[next..]);
            let until = |skip: usize, end: &str| {
                rest[skip..].find(end).map_or(rest.len(), |at| skip + at + end.len())
            };
            next += match rest.chars().next()? {
                '/' if rest.starts_with("//") => until(2, "\n"),
                '/' if rest.starts_with("/*") => until(2, "*/"),
                '"' if skips_strings => until(1, "\"").min(until(1, "\n")),
                letter if is_word_letter(letter) => {
                    rest.find(|c| !is_word_letter(c)).unwrap_or(rest.len())
                }
                letter => letter.len_utf8(),
            };
            if &text[start..next] == name {
                return Some(start);
            }
        }
    })
}

/// Whether the word at `at` is a swizzle, a member or an argument's name, not a variable.
fn is_label(text: &str, at: usize, name: &str) -> bool {
    let (before, after) = (text[..at].trim_end(), text[at + name.len()..].trim_start());
    before.ends_with('.')
        || before.ends_with(['(', ',', '[']) && after.starts_with('=') && !after.starts_with("==")
}

/// Finds a mention that the front end gave no meaning: in a macro's body, in a branch that
/// `#if` cut, or in HLSL.
fn check_mentions(sighting: &Sighting, definition: &Definition) -> Outcome<()> {
    let (knowledge, name) = (&sighting.knowledge, &*definition.name);
    let (sources, index) = (knowledge.sources(), &knowledge.index);
    let known = index
        .references
        .iter()
        .map(|(name, _)| *name)
        .chain(index.definitions.iter().map(|d| d.span));
    let known: FxHashSet<_> = known
        .filter(|span| span.len() == name.len())
        .filter_map(|span| knowledge.site(span))
        .map(|s| (s.path, s.bytes.start))
        .collect();
    let scope = index
        .definition(sighting.definitions[0])
        .and_then(|own| own.scope)
        .filter(|scope| !scope.is_none());
    let is_script = |source: &Source| Kind::of(source.name.as_ref().as_ref()) == Some(Kind::Script);
    for (_, source) in sources
        .iter()
        .filter(|(_, source)| matches!(source.origin, Origin::Root | Origin::Included(_)))
    {
        let in_shader = |offset| {
            knowledge
                .analysis
                .shaders
                .iter()
                .any(|s| places::copy_in(sources, s.text, offset).is_some())
        };
        let stray = mentions(&source.text, name, !is_script(source))
            .map(|at| (at, source.span().slice(at, name.len())))
            .find(|&(at, span)| {
                scope.is_none_or(|scope| scope.contains(span))
                    && (definition.kind == NameKind::Field || !is_label(&source.text, at, name))
                    && (!is_script(source) || in_shader(span.start))
                    && knowledge.site(span).is_none_or(|site| !known.contains(&(site.path, at)))
            });
        if let Some((_, span)) = stray {
            let (file, line) = (&source.name, places::range(sources, span).start.line + 1);
            return Err(format!(
                "`{name}` can't be renamed: {file}:{line} has it in a macro, or in code that is not compiled"
            ));
        }
    }
    Ok(())
}

fn add_edits(
    sighting: &Sighting,
    name: &str,
    new_name: &str,
    files: &mut BTreeMap<PathBuf, FileEdits>,
) -> Outcome<()> {
    let (knowledge, sources) = (&sighting.knowledge, sighting.knowledge.sources());
    let mut edits: Vec<_> = sighting
        .definitions
        .iter()
        .filter_map(|&span| knowledge.index.definition(span)?.on_rename.clone())
        .collect();
    for span in sighting.definitions.iter().copied().chain(sighting.uses()) {
        // DreamShader 1.x reads a name in any case.
        let (written, is_dream) = (sources.text(span), !knowledge.analysis.materials.is_empty());
        if !(written == name || is_dream && written.eq_ignore_ascii_case(name))
            || sources.editable_span(span).is_none()
        {
            return Err(format!(
                "`{name}` can't be renamed: `{}` stands for it without spelling it",
                sources.text(span)
            ));
        }
        edits.push(Edit::new(span, new_name));
    }
    for Edit { span, text } in edits {
        let (site, file) = knowledge.site(span).zip(sources.file_of(span)).ok_or(NO_NAME)?;
        let (_, edits) =
            files.entry(site.path).or_insert_with(|| (sources[file].text.clone(), BTreeMap::new()));
        edits.insert(
            site.bytes.start,
            (site.bytes.end, TextEdit::new(places::range(sources, span), text)),
        );
    }
    Ok(())
}

fn applied((text, edits): &FileEdits) -> String {
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for (&start, (end, edit)) in edits {
        new.extend([&text[done..start], &edit.new_text]);
        done = *end;
    }
    new + &text[done..]
}

/// The number of errors, and for each use of a name the number of its definition.
fn meaning(knowledge: &Knowledge) -> (usize, Vec<usize>) {
    let (index, errors) =
        (&knowledge.index, knowledge.analysis.diagnostics.iter().filter(|found| found.is_error()));
    let number =
        |target: &Span| index.definitions.partition_point(|definition| definition.span < *target);
    (errors.count(), index.references.iter().map(|(_, target)| number(target)).collect())
}

impl Workspace {
    pub fn prepare_rename(&mut self, params: TextDocumentPositionParams) -> Outcome<Option<Range>> {
        let Some(knowledge) = self.knowledge_at(&params) else { return Ok(None) };
        let Some((name, definition)) = knowledge.definition_at_cursor() else { return Ok(None) };
        check_renamable(&knowledge, definition)?;
        Ok(Some(places::range(knowledge.sources(), name)))
    }

    pub fn rename(&mut self, params: RenameParams) -> Outcome<WorkspaceEdit> {
        let new_name = &*params.new_name;
        if !new_name.chars().all(is_word_letter)
            || !new_name.starts_with(|first: char| !first.is_ascii_digit())
        {
            return Err(format!("`{new_name}` is not a name"));
        }
        let knowledge = self.knowledge_at(&params.text_document_position).ok_or(NO_NAME)?;
        check_renamable(&knowledge, knowledge.definition_at_cursor().ok_or(NO_NAME)?.1)?;
        let (definition, sightings) = self.sightings(knowledge).ok_or(NO_NAME)?;
        let mut files = BTreeMap::new();
        for sighting in &sightings {
            add_edits(sighting, &definition.name, new_name, &mut files)?;
            check_mentions(sighting, &definition)?;
        }
        let texts: Vec<_> = files.iter().map(|(path, edits)| (path, applied(edits))).collect();
        let mut renamed = self
            .compiler
            .with_texts(texts.iter().map(|(path, text)| (path.as_path(), text.as_str())));
        for Sighting { knowledge, .. } in &sightings {
            let path = knowledge.root();
            if Knowledge::new(&mut renamed, &path, &path, None).map(|after| meaning(&after))
                != Some(meaning(knowledge))
            {
                return Err(format!("`{new_name}` already means something in {}", path.display()));
            }
        }
        let edits =
            files.into_iter().filter_map(|(path, (_, edits))| Some((self.uri(&path)?, edits)));
        Ok(workspace_edit(edits.flat_map(|(uri, edits)| {
            edits.into_values().map(move |(_, edit)| (uri.clone(), edit))
        })))
    }
}
