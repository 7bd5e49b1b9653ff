//! Finds the file behind an import as a bundler would, with the project's aliases.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{
    Alias, AliasValue, FileMetadata, ResolveError, ResolveOptions, ResolverGeneric,
    TsconfigDiscovery,
};

use crate::file_system::{decode, without_dots};
use crate::{EntryKind, FileSystem, MemoryFileSystem};

const EXTENSIONS: [&str; 8] = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".mts", ".cjs", ".glsl"];
/// What frameworks set up without a word in the project, each with the folders that it may mean.
const USUAL_ALIASES: [(&str, &[&str]); 3] =
    [("@", &["src", "."]), ("~", &["src", "."]), ("$lib", &["src/lib"])];

pub(super) struct Resolver(ResolverGeneric<Files>);

/// Links are not seen, so a package keeps the path under which the project has it.
struct Files(Arc<dyn FileSystem>);

impl oxc_resolver::FileSystem for Files {
    fn new() -> Files {
        Files(Arc::new(MemoryFileSystem::default()))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.0.kind(path) {
            Some(EntryKind::File) => self.0.read(path),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        Ok(decode(&self.read(path)?).to_string())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = self.0.kind(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(FileMetadata::new(kind == EntryKind::File, kind == EntryKind::Folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.0.real_path(path))
    }
}

fn strings_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\'', '"', '`']).skip(1).step_by(2)
}

/// The entries of `alias` in a bundler's configuration. That is a program, so each is taken to
/// start a line or follow a `find`, and to end in a string with a path from the package's folder.
fn written_aliases(config: &str) -> Vec<(&str, &str)> {
    let Some((_, list)) = config.split_once("alias") else { return Vec::new() };
    let list = list.trim_start_matches([':', '=', ' ', '\t', '\r', '\n']);
    let (mut entries, mut depth, mut start) = (Vec::new(), 0, 1);
    for (at, mark) in list.match_indices(['{', '[', '(', ')', ']', '}', ',']) {
        depth += i32::from("{[(".contains(mark)) - i32::from("}])".contains(mark));
        if depth <= 0 || depth == 1 && mark == "," {
            entries.extend(list.get(start..at));
            start = at + 1;
        }
        if depth <= 0 {
            break;
        }
    }
    let entry = |entry| {
        let (key, value) = str::split_once(entry, ':')?;
        let is_find = key.trim_matches(['{', ' ', '\t', '\r', '\n']) == "find";
        let name =
            if is_find { strings_in(value).next()? } else { key.trim().trim_matches(['\'', '"']) };
        Some((name.trim_end_matches('/'), strings_in(value).last()?.trim_start_matches('/')))
    };
    entries.into_iter().filter_map(entry).collect()
}

impl Resolver {
    pub fn new(
        system: Arc<dyn FileSystem>,
        package_folder: Option<&Path>,
        bundler_config: &str,
    ) -> Resolver {
        let alias = |(name, folders): (&str, &[&str])| {
            let root = package_folder?;
            let path = |it: &&str| {
                AliasValue::Path(without_dots(&root.join(it)).to_string_lossy().into_owned())
            };
            Some((name.to_owned(), folders.iter().map(path).collect()))
        };
        let written = written_aliases(bundler_config)
            .into_iter()
            .filter_map(|(name, it)| alias((name, &[it])));
        let fallback: Alias = written.chain(USUAL_ALIASES.into_iter().filter_map(alias)).collect();
        let strings = |texts: &[&str]| texts.iter().map(|&it| it.to_owned()).collect::<Vec<_>>();
        let options = ResolveOptions {
            cwd: Some(system.base_folder().to_owned()),
            tsconfig: Some(TsconfigDiscovery::Auto),
            fallback,
            extensions: strings(&EXTENSIONS),
            extension_alias: vec![(".js".into(), strings(&[".js", ".ts", ".tsx"]))],
            condition_names: strings(&["import", "browser", "module"]),
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        Resolver(ResolverGeneric::new_with_file_system(Files(system), options))
    }

    /// `from` is the absolute path of the importing file.
    pub fn resolve(&self, from: &Path, specifier: &str) -> Option<PathBuf> {
        // A `tsconfig.json` may extend one that is not installed, or that a framework generates.
        let without_tsconfig = |_| self.0.resolve(from.parent().unwrap_or(from), specifier);
        let found = self.0.resolve_file(from, specifier).or_else(without_tsconfig).ok()?;
        Some(found.into_path_buf())
    }
}

#[test]
fn aliases_are_read_from_an_object_and_from_a_list() {
    let object =
        "resolve: { alias: { '@gl': path.resolve(__dirname, './src/gl'), lib: '/lib', }, a: 'b' }";
    assert_eq!(written_aliases(object), [("@gl", "./src/gl"), ("lib", "lib")]);
    let list = "alias: [{ find: '#/', replacement: resolve(root, 'app') }], other: 'x'";
    assert_eq!(written_aliases(list), [("#", "app")]);
}
