//! Near names for "did you mean".

/// The candidates that `name` could be a slip for, nearest first, at most `limit`.
pub fn near_names<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    limit: usize,
) -> Vec<&'a str> {
    // Edit distance is quadratic, and nobody mistypes a name this long.
    if name.len() > 100 {
        return Vec::new();
    }
    let lowercase = name.to_ascii_lowercase();
    let tolerance = name.len() / 3;
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter(|&other| other != name && other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::osa_distance(&lowercase, &other.to_ascii_lowercase()), other))
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(limit).map(|(_, other)| other).collect()
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    near_names(name, candidates, 1).pop()
}

#[test]
fn slips_are_near_and_other_words_are_not() {
    let names = ["normalize", "normal", "position"];
    assert_eq!(nearest_name("normalise", names), Some("normalize"));
    assert_eq!(nearest_name("POSITION", names), Some("position"));
    assert_eq!(nearest_name("colour", names), None);
}
