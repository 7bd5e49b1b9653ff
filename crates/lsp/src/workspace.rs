//! The open documents, and which of them need checking again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Location,
    PublishDiagnosticsParams, TextDocumentPositionParams, Uri,
};
use rustc_hash::FxHashMap;
use swizzle_compiler::{Compiler, Project, Settings, SourceKind};
use swizzle_core::{FilePath, SourceMap, Span};

use crate::indexed::IndexedDocument;
use crate::places::{self, offset_in};
use crate::staleness::Basis;
use crate::uris;

pub struct Document {
    pub uri: Uri,
    /// What it is compiled under.
    pub path: FilePath,
    pub version: i32,
    pub text: Arc<str>,
    /// The shader that it is seen as a part of, if it is an include.
    pub includer: Option<PathBuf>,
    /// What its last check rested on.
    pub basis: Basis,
}

pub struct Workspace {
    pub compiler: Compiler,
    /// By real path.
    pub documents: FxHashMap<PathBuf, Document>,
    pub folders: Vec<PathBuf>,
    /// The real paths of the documents whose diagnostics are out of date, the most urgent last.
    pub stale: Vec<PathBuf>,
}

/// The extension that files of a language have, or `None` for one that is not read.
fn extension_of_language(language_id: &str) -> Option<&'static str> {
    match language_id {
        "dreamshader" => Some("dss"),
        "javascript" | "javascriptreact" => Some("jsx"),
        "typescript" => Some("ts"),
        "typescriptreact" => Some("tsx"),
        "html" => Some("html"),
        "vue" => Some("vue"),
        "svelte" => Some("svelte"),
        "astro" => Some("astro"),
        "json" | "toml" | "markdown" => None,
        _ => Some("glsl"),
    }
}

impl Workspace {
    pub fn new(settings: Settings) -> Workspace {
        let (documents, folders, stale) = Default::default();
        Workspace { compiler: Compiler::new(settings), documents, folders, stale }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.values().find(|document| document.uri == *uri)
    }

    pub fn project_around(&self, file: &Path) -> Project<'_> {
        self.compiler.project_around(file, &self.folders)
    }

    /// An open document keeps the spelling that the client gave it.
    pub fn uri(&self, path: &FilePath) -> Option<Uri> {
        match self.documents.get(&path.real) {
            Some(document) => Some(document.uri.clone()),
            None => uris::file_uri(&self.compiler.file_system().absolute(&path.spelled)),
        }
    }

    pub fn location(&self, sources: &SourceMap, span: Span) -> Option<Location> {
        let span = places::original(sources, span);
        Some(Location::new(
            self.uri(places::path_of(sources, span)?)?,
            places::range(sources, span),
        ))
    }

    /// A document whose name does not tell its language is compiled under one that does.
    fn path_to_compile(&self, uri: &Uri, language_id: &str) -> Option<PathBuf> {
        let path = match uris::file_path(uri.as_str()) {
            Some(path) if SourceKind::of(&path).is_some() => path,
            // A header of any name is GLSL, and other files find it by that name.
            Some(path) => match extension_of_language(language_id)? {
                "glsl" => path,
                extension => path.with_added_extension(extension),
            },
            None => {
                let name = uri.as_str().replace(['/', ':'], "_");
                format!("{name}.{}", extension_of_language(language_id)?).into()
            }
        };
        Some(self.compiler.file_system().absolute(&path))
    }

    pub fn open(&mut self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let Some(spelled) = self.path_to_compile(&item.uri, &item.language_id) else { return };
        let path = FilePath { real: self.compiler.file_system().real_path(&spelled), spelled };
        let document = Document {
            uri: item.uri,
            path: path.clone(),
            version: item.version,
            text: item.text.into(),
            includer: None,
            basis: Basis::default(),
        };
        self.compiler.set_text(&path.spelled, document.text.clone());
        self.documents.insert(path.real.clone(), document);
        self.look_for_changes_on_disk();
        self.note_files_changed(&[path.spelled]);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = &params.text_document.uri;
        let Some(document) = self.documents.values_mut().find(|it| it.uri == *uri) else { return };
        let mut text = String::from(&*document.text);
        for change in params.content_changes {
            let [start, end] = change.range.map_or([0, text.len()], |range| {
                [range.start, range.end].map(|at| offset_in(&text, at))
            });
            text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        (document.text, document.version) = (text.into(), params.text_document.version);
        self.compiler.set_text(&document.path.spelled, document.text.clone());
        let real_path = document.path.real.clone();
        self.mark_readers_stale(&real_path);
    }

    /// Gives the notice that clears the document's diagnostics.
    pub fn close(
        &mut self,
        params: DidCloseTextDocumentParams,
    ) -> Option<PublishDiagnosticsParams> {
        let path = self.document(&params.text_document.uri)?.path.clone();
        let document = self.documents.remove(&path.real)?;
        self.compiler.clear_text(&path.spelled);
        self.stale.retain(|stale| *stale != path.real);
        self.mark_readers_stale(&path.real);
        Some(PublishDiagnosticsParams::new(document.uri, Vec::new(), None))
    }

    fn index(&self, document: &Document, cursor: Option<u32>) -> Option<IndexedDocument> {
        let root = document.includer.as_ref().unwrap_or(&document.path.spelled);
        IndexedDocument::new(&self.compiler, root, &document.path.real, cursor)
    }

    /// What is known about an open document as a whole.
    pub fn indexed(&self, uri: &Uri) -> Option<IndexedDocument> {
        self.index(self.document(uri)?, None)
    }

    /// What is known about an open document, and about one position in it.
    pub fn indexed_at(&self, at: &TextDocumentPositionParams) -> Option<IndexedDocument> {
        let document = self.document(&at.text_document.uri)?;
        self.index(document, Some(offset_in(&document.text, at.position) as u32))
    }
}
