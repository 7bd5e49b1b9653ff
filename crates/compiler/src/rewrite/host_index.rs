//! Finds words and the names of shader files in the hosts, without reading all of them each time.

use std::ffi::OsStr;
use std::hash::BuildHasher;
use std::ops::Range;
use std::path::Path;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use swizzle_core::word::{is_word_byte, is_word_letter};
use swizzle_core::{FilePath, Site};

use super::host_file::HostFile;
use crate::{Project, SourceKind};

/// Where `word` stands in `text`, other than as a part of a longer name.
pub(super) fn word_places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> {
    let places = memchr::memmem::find_iter(text.as_bytes(), word).map(|at| at..at + word.len());
    places.filter(move |place| is_whole_word(text, place))
}

/// The letter of an escape is no part of the word after it, as in `"\nin float a;"`.
fn is_whole_word(text: &str, place: &Range<usize>) -> bool {
    let continues_before = match text.as_bytes()[..place.start] {
        [] | [.., b'\\', b'n' | b'r' | b't'] => false,
        [.., last] => is_word_byte(last),
    };
    !continues_before && !text.as_bytes().get(place.end).copied().is_some_and(is_word_byte)
}

/// The words of `text`, in which escapes such as `\n` part words.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(|letter| letter != '\\' && !is_word_letter(letter));
    let words = pieces.flat_map(|piece| {
        let (first, escaped) = piece.split_once('\\').unwrap_or((piece, ""));
        let escaped = escaped.split('\\').map(|it| it.strip_prefix(['n', 'r', 't']).unwrap_or(it));
        [first].into_iter().chain(escaped)
    });
    words.filter(|word| !word.is_empty())
}

/// The positions of the hosts that have each word, by its hash.
pub(super) struct WordIndex(FxHashMap<u64, Vec<usize>>);

impl WordIndex {
    pub fn of(hosts: &[HostFile]) -> WordIndex {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (position, host) in hosts.iter().enumerate() {
            for word in words(&host.file.text) {
                let having = index.entry(FxBuildHasher.hash_one(word)).or_default();
                if having.last() != Some(&position) {
                    having.push(position);
                }
            }
        }
        WordIndex(index)
    }

    pub fn hosts_with(&self, word: &str) -> &[usize] {
        self.0.get(&FxBuildHasher.hash_one(word)).map_or(&[], Vec::as_slice)
    }
}

/// Where the hosts have the name of each GLSL file of the project.
pub(super) struct FileNameIndex<'a> {
    /// With the position of the host.
    places: FxHashMap<&'a str, Vec<(usize, Site)>>,
    /// The name of the folder and of the file, for each of those files.
    endings: FxHashSet<(&'a OsStr, &'a OsStr)>,
}

fn folder_name(path: &Path) -> Option<&OsStr> {
    path.parent()?.file_name()
}

impl<'a> FileNameIndex<'a> {
    pub fn of(project: &'a Project, hosts: &[HostFile]) -> FileNameIndex<'a> {
        let files = || project.files_of_kind(SourceKind::Glsl);
        let names: FxHashSet<_> = files().filter_map(|path| path.file_name()?.to_str()).collect();
        let (names, mut places) = (Vec::from_iter(names), FxHashMap::<_, Vec<_>>::default());
        if let Ok(searcher) = AhoCorasick::new(&names) {
            for (position, HostFile { file, .. }) in hosts.iter().enumerate() {
                for found in searcher.find_overlapping_iter(&*file.text) {
                    if is_whole_word(&file.text, &found.range()) {
                        let place = (position, Site::new(file, found.range()));
                        places.entry(names[found.pattern()]).or_default().push(place);
                    }
                }
            }
        }
        let endings = files().filter_map(|path| folder_name(path).zip(path.file_name())).collect();
        FileNameIndex { places, endings }
    }

    /// The first place in each host that names `file`, and puts no other file's folder before it.
    pub fn places_of(&self, file: &FilePath) -> Vec<&(usize, Site)> {
        let name = file.real.file_name().unwrap_or_default();
        let means_this_file = |(_, site): &&(usize, Site)| {
            let before = site.file.text[..site.range.start].strip_suffix('/');
            let written = before.and_then(|it| it.rsplit(['/', '"', '\'', '`']).next());
            // A build often writes its products to a folder of another name.
            written.map(OsStr::new).is_none_or(|written| {
                folder_name(&file.real) == Some(written) || !self.endings.contains(&(written, name))
            })
        };
        let places = name.to_str().and_then(|name| self.places.get(name)).into_iter().flatten();
        let mut places: Vec<_> = places.filter(means_this_file).collect();
        places.dedup_by_key(|(host, _)| *host);
        places
    }
}
