//! Bounds how deep the parser will recurse on a script, before it runs.
//!
//! The parser has no limit of its own, and a stack that overflows ends the process. So the tokens
//! are read here first, without recursion. `level` counts what is still open at each of them.
//!
//! Without a parser it is not always certain what a token is: `/` may divide or start a regular
//! expression, and `<` may compare or start a JSX element. A wrong guess would take code for a
//! string and miss its depth. So `reading` follows both ways until one meets what can't be
//! JavaScript, or the two agree again.

mod chains;
mod level;
mod reading;
mod tokens;

use oxc_span::SourceType;

pub use chains::longest_chain;
use reading::Reading;

/// The scan gives up after this much work for each byte. A real script takes less than 2.
const WORK_PER_BYTE: usize = 32;
const WORK_FOR_ANY_SCRIPT: usize = 1 << 16;

#[derive(Debug, PartialEq, Eq)]
pub struct Depth {
    /// The most that is open at once, in steps. One step is one operator such as `!` or `=>`.
    pub steps: usize,
    /// How much of the text this holds for: all of it, or up to and with a certain syntax error.
    pub length: usize,
}

/// `None` if the script is more than `most_steps` deep, or can be read in too many ways to tell.
pub fn measure(text: &str, syntax: SourceType, most_steps: usize) -> Option<Depth> {
    let mut depth = Depth { steps: 0, length: 0 };
    let mut work_left = WORK_FOR_ANY_SCRIPT + text.len() * WORK_PER_BYTE;
    let mut waiting = Vec::new();
    let mut reading = Reading::new(text, syntax);
    loop {
        let (start, waited) = (reading.offset(), waiting.len());
        let goes_on = reading.step(&mut waiting).is_some();
        depth.steps = depth.steps.max(reading.steps());
        depth.length = depth.length.max(reading.offset());
        // Copying a reading and comparing two take time in proportion to what is open.
        let readings_handled = waited.max(waiting.len());
        let work = reading.offset() - start + readings_handled * reading.open_levels();
        work_left = work_left.checked_sub(work)?;
        if depth.steps > most_steps {
            return None;
        }
        if goes_on && waiting.is_empty() {
            continue;
        }
        if goes_on && !waiting.contains(&reading) {
            waiting.push(reading);
        }
        // The hindmost goes next, so that readings which agree meet at the same place.
        match (0..waiting.len()).min_by_key(|&index| waiting[index].offset()) {
            Some(hindmost) => reading = waiting.swap_remove(hindmost),
            None => return Some(depth),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(syntax: SourceType, text: &str) -> usize {
        let depth = measure(text, syntax, usize::MAX).unwrap();
        assert_eq!(depth.length, text.len(), "{text:.60}");
        depth.steps
    }

    #[test]
    fn what_is_flat_is_no_deeper_for_being_long() {
        for (syntax, start, piece, end) in [
            (SourceType::jsx(), "x = ", "'(' + a.b(c)[0] + `${d}{` + ", "''"),
            (SourceType::jsx(), "var ", "a = b ? -c : d => e, ", "z"),
            (SourceType::jsx(), "x = {", "a: new B, ", "}"),
            (SourceType::jsx(), "", "const a = !b\n", ""),
            (SourceType::jsx(), "", "function a() { return /[/(]'/.test(b) }", ""),
            (SourceType::jsx(), "", "if (a) /[(]/.test(b++ / 2); /* ( */ // [\n", ""),
            (SourceType::jsx(), "x = <p>", "it's ( <b c='\\' d={<i/>}>{e}</b>", "</p>"),
            (SourceType::tsx(), "x = [", "<T,>(a: Map<T, T>) => <A<T> b='c' />, ", "]"),
            (SourceType::ts(), "type A = ", "'a' | B<c> | ", "d"),
        ] {
            let repeated = |count| steps(syntax, &format!("{start}{}{end}", piece.repeat(count)));
            assert_eq!(repeated(1000), repeated(3), "{piece}");
        }
    }

    #[test]
    fn the_text_is_cut_after_a_certain_syntax_error() {
        let length = |text| measure(text, SourceType::jsx(), usize::MAX).unwrap().length;
        assert_eq!(length("f(a]; ((("), "f(a]".len());
        assert_eq!(length("f('a\n((("), "f('a\n".len());
    }
}
