//! Tells the scripts that a tool has made, or that were copied from a library, from the user's own.

use std::path::Path;

/// People write no longer line, save for data.
const LONG_LINE: usize = 1000;
/// A library's bundle is larger than this, and says whose it is.
const LARGE_FILE: usize = 100_000;

/// Whether the script is minified, or a bundle.
pub fn is_generated(path: &Path, text: &str) -> bool {
    let is_minified_line = |line: &str| {
        let marks = ["function", "=>", "var "].iter().map(|mark| line.matches(mark).count());
        line.len() > LONG_LINE && marks.sum::<usize>() > 10
    };
    let start = &text[..text.floor_char_boundary(LONG_LINE)];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.contains(".min.")
        || name.contains("-min.")
        || text.len() > LARGE_FILE && (start.contains("@license") || start.contains("/*!"))
        || text
            .trim_end()
            .rsplit('\n')
            .next()
            .is_some_and(|it| it.starts_with("//# sourceMappingURL="))
        || text.split('\n').filter(|line| line.len() > LONG_LINE).any(is_minified_line)
}
