//! Renaming. It is refused unless every mention of the name in the project is accounted for, and
//! the files mean the same afterwards.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use rustc_hash::FxHashSet;
use swizzle_compiler::SourceKind;
use swizzle_compiler::rewrite::{NameReach, Renaming};
use swizzle_core::index::{Definition, NameKind};
use swizzle_core::word::is_identifier;
use swizzle_core::{Edit, Origin, Site, SourceFile, Span, raw};

use crate::diagnostics::workspace_edit;
use crate::indexed::IndexedDocument;
use crate::references::{NameUses, is_local};
use crate::workspace::Workspace;
use crate::{IsCancelled, Outcome, glsl, places};

const NO_NAME: &str = "there is no name here that the source declares";

struct FileEdits {
    file: SourceFile,
    /// By first byte, each with the byte after its last.
    edits: BTreeMap<usize, (usize, TextEdit)>,
}

impl FileEdits {
    fn applied(&self) -> String {
        let (text, mut new, mut done) = (&self.file.text, String::new(), 0);
        for (&start, (end, edit)) in &self.edits {
            new.extend([&text[done..start], &edit.new_text]);
            done = *end;
        }
        new + &text[done..]
    }

    fn sites(&self) -> impl Iterator<Item = Site> {
        self.edits.iter().map(|(&start, &(end, _))| Site::new(&self.file, start..end))
    }
}

fn refusal(name: &str, why: impl std::fmt::Display) -> String {
    format!("`{name}` can't be renamed: {why}")
}

fn check_renamable(document: &IndexedDocument, definition: &Definition) -> Outcome<()> {
    let is_own = document.sources().editable_span(definition.span).is_some();
    match definition.fixed.or((!is_own).then_some("it is declared in text that is not yours")) {
        Some(why) => Err(refusal(&definition.name, why)),
        None => Ok(()),
    }
}

/// Whether the word at `at` is a swizzle, a member or an argument's name, not a variable.
fn is_label(text: &str, at: usize, name: &str) -> bool {
    let (before, after) = (text[..at].trim_end(), text[at + name.len()..].trim_start());
    before.ends_with('.')
        || before.ends_with(['(', ',', '[']) && after.starts_with('=') && !after.starts_with("==")
}

/// Finds a mention that the front end gave no meaning: in a macro's body, in a branch that
/// `#if` cut, or in HLSL.
fn check_mentions(found: &NameUses, definition: &Definition) -> Outcome<()> {
    let (compilation, name) = (&found.compilation, &*definition.name);
    let (sources, index) = (compilation.sources(), &compilation.index);
    let references = index.references.iter().map(|(name, _)| *name);
    let resolved = references.chain(index.definitions.iter().map(|it| it.span));
    let resolved: FxHashSet<_> = resolved
        .filter(|it| it.len() == name.len())
        .filter_map(|it| compilation.site(it))
        .collect();
    let scope = index.definition(found.definitions[0]).and_then(|own| own.scope);
    let scope = scope.filter(|scope| !scope.is_none());
    let files = sources.iter().filter(|(_, source)| {
        matches!(source.origin, Origin::Root | Origin::Included(_))
            && SourceKind::of(source.name.as_ref().as_ref()) != Some(SourceKind::Script)
    });
    // Of a script, only the shaders are searched.
    let shaders = compilation.analysis.shaders.iter().map(|shader| shader.text);
    for source in files.map(|(file, _)| file).chain(shaders).map(|text| &sources[text]) {
        for word in raw::words(&source.text).filter(|word| word.text == name) {
            if let Some(span) = sources.editable_span(source.span().slice(word.start, name.len()))
                && scope.is_none_or(|scope| scope.contains(span))
                && (definition.kind == NameKind::Field || !is_label(&source.text, word.start, name))
                && let Some(site) = compilation.site(span).filter(|it| !resolved.contains(it))
            {
                let why = format!("{site} has it in a macro, or in code that is not compiled");
                return Err(refusal(name, why));
            }
        }
    }
    Ok(())
}

fn add_edits(
    found: &NameUses,
    name: &str,
    new_name: &str,
    files: &mut BTreeMap<PathBuf, FileEdits>,
) -> Outcome<()> {
    let (compilation, sources) = (&found.compilation, found.compilation.sources());
    let mut edits: Vec<_> = found
        .definitions
        .iter()
        .filter_map(|&span| compilation.index.definition(span)?.on_rename.clone())
        .collect();
    for span in found.definitions.iter().copied().chain(found.uses()) {
        // DreamShader 1.x reads a name in any case.
        let (written, is_dream) = (sources.text(span), !compilation.analysis.materials.is_empty());
        if !(written == name || is_dream && written.eq_ignore_ascii_case(name))
            || sources.editable_span(span).is_none()
        {
            return Err(refusal(name, format!("`{written}` stands for it without spelling it")));
        }
        edits.push(Edit::new(span, new_name));
    }
    for Edit { span, text } in edits {
        let Site { file, range } = compilation.site(span).ok_or(NO_NAME)?;
        let entry = files.entry(file.path.real.clone());
        let edits = &mut entry.or_insert(FileEdits { file, edits: BTreeMap::new() }).edits;
        edits.insert(range.start, (range.end, TextEdit::new(places::range(sources, span), text)));
    }
    Ok(())
}

/// The number of errors, and for each use of a name the number of its definition.
fn meaning(compilation: &IndexedDocument) -> (usize, Vec<usize>) {
    let index = &compilation.index;
    let errors = compilation.analysis.diagnostics.iter().filter(|found| found.is_error());
    let number =
        |target: &Span| index.definitions.partition_point(|definition| definition.span < *target);
    (errors.count(), index.references.iter().map(|(_, target)| number(target)).collect())
}

impl Workspace {
    pub fn prepare_rename(&self, params: TextDocumentPositionParams) -> Outcome<Option<Range>> {
        let Some(document) = self.indexed_at(&params) else { return Ok(None) };
        let Some((name, definition)) = document.definition_at_cursor() else { return Ok(None) };
        check_renamable(&document, definition)?;
        Ok(Some(places::range(document.sources(), name)))
    }

    pub fn rename(
        &self,
        params: RenameParams,
        is_cancelled: IsCancelled,
    ) -> Outcome<WorkspaceEdit> {
        let new_name = &*params.new_name;
        if !is_identifier(new_name) {
            return Err(format!("`{new_name}` is not a name"));
        }
        let document = self.indexed_at(&params.text_document_position).ok_or(NO_NAME)?;
        check_renamable(&document, document.definition_at_cursor().ok_or(NO_NAME)?.1)?;
        let (definition, all) = self.uses_of_name(document, is_cancelled)?.ok_or(NO_NAME)?;
        let mut files = BTreeMap::new();
        for found in &all {
            add_edits(found, &definition.name, new_name, &mut files)?;
            check_mentions(found, &definition)?;
        }
        self.check_other_readers(&definition, &all, &files)?;
        let texts: Vec<_> = files.iter().map(|(path, edits)| (path, edits.applied())).collect();
        let renamed =
            self.compiler.with_texts(texts.iter().map(|(path, text)| (&***path, &**text)));
        for NameUses { compilation, .. } in &all {
            let (root, real_root) =
                (compilation.root(), &compilation.analysis.files_read()[0].real);
            let after = IndexedDocument::new(&renamed, root, real_root, None);
            if after.as_ref().map(meaning) != Some(meaning(compilation)) {
                return Err(format!("`{new_name}` already means something in {}", root.display()));
            }
        }
        let edits = files.into_values().filter_map(|it| Some((self.uri(&it.file.path)?, it.edits)));
        Ok(workspace_edit(edits.flat_map(|(uri, edits)| {
            edits.into_values().map(move |(_, edit)| (uri.clone(), edit))
        })))
    }

    /// Asks the project about the readers that none of the compilations in `all` has seen.
    fn check_other_readers(
        &self,
        definition: &Definition,
        all: &[NameUses],
        files: &BTreeMap<PathBuf, FileEdits>,
    ) -> Outcome<()> {
        let own = all.first().ok_or(NO_NAME)?;
        let declaration = own.compilation.site(own.definitions[0]).ok_or(NO_NAME)?;
        let reach = match glsl::reach_of(&own.compilation.analysis, own.definitions[0]) {
            _ if is_local(definition) || definition.kind == NameKind::Parameter => {
                NameReach::Function
            }
            reach => reach,
        };
        let analyses: Vec<_> = all.iter().map(|found| &found.compilation.analysis).collect();
        let renaming = Renaming {
            name: &definition.name,
            reach,
            declaration: &declaration,
            edited: &files.values().flat_map(FileEdits::sites).collect::<Vec<_>>(),
            analyses: &analyses,
        };
        let project = self.project_around(&declaration.file.path.spelled);
        project.objection_to(&renaming).map_or(Ok(()), |why| Err(refusal(&definition.name, why)))
    }
}
