//! The one swizzle type. Nothing else in Swizzle looks at selector letters.

use std::fmt;

/// A choice of one to four lanes of a vector, in order, with repeats allowed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Swizzle {
    width: u8,
    /// Two bits a lane, the first lane lowest; zero past `width`.
    packed: u8,
}

/// The three spellings of the four lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LetterSet {
    Xyzw,
    Rgba,
    Stpq,
}

impl LetterSet {
    pub const fn letters(self) -> &'static str {
        match self {
            LetterSet::Xyzw => "xyzw",
            LetterSet::Rgba => "rgba",
            LetterSet::Stpq => "stpq",
        }
    }

    pub const fn letter(self, lane: u8) -> char {
        self.letters().as_bytes()[lane as usize] as char
    }
}

/// A swizzle as it is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector {
    pub swizzle: Swizzle,
    pub set: LetterSet,
}

/// What a language allows in a selector.
#[derive(Clone, Copy, Debug)]
pub struct SwizzleRules {
    pub sets: &'static [LetterSet],
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwizzleError {
    /// The byte offset of the offending letter in the selector.
    pub position: usize,
    pub fault: SwizzleFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwizzleFault {
    UnknownLetter,
    MixedSets { first: LetterSet, found: LetterSet },
    OutOfRange { set: LetterSet, lane: u8 },
    TooLong,
}

impl SwizzleRules {
    pub const GLSL: SwizzleRules = SwizzleRules {
        sets: &[LetterSet::Xyzw, LetterSet::Rgba, LetterSet::Stpq],
        ignore_case: false,
    };
    pub const DREAMSHADER: SwizzleRules =
        SwizzleRules { sets: &[LetterSet::Xyzw, LetterSet::Rgba], ignore_case: true };

    #[inline]
    fn lane_of(&self, letter: u8) -> Option<(LetterSet, u8)> {
        let letter = if self.ignore_case { letter.to_ascii_lowercase() } else { letter };
        self.sets.iter().find_map(|&set| {
            Some((set, set.letters().bytes().position(|known| known == letter)? as u8))
        })
    }

    /// Reads `text` as a selector on a vector of `source_width` lanes.
    pub fn parse(&self, text: &str, source_width: u8) -> Result<Selector, SwizzleError> {
        let error = |position, fault| SwizzleError { position, fault };
        let mut selector = None::<Selector>;
        for (position, letter) in text.bytes().enumerate() {
            let (set, lane) =
                self.lane_of(letter).ok_or(error(position, SwizzleFault::UnknownLetter))?;
            if position == 4 {
                return Err(error(position, SwizzleFault::TooLong));
            }
            if let Some(first) = selector.map(|so_far| so_far.set).filter(|&first| first != set) {
                return Err(error(position, SwizzleFault::MixedSets { first, found: set }));
            }
            if lane >= source_width {
                return Err(error(position, SwizzleFault::OutOfRange { set, lane }));
            }
            let swizzle = selector.map_or(Swizzle::lane(lane), |so_far| so_far.swizzle.with(lane));
            selector = Some(Selector { swizzle, set });
        }
        selector.ok_or(error(0, SwizzleFault::UnknownLetter))
    }

    /// The legal selector that a refused `text` most likely meant: the same lanes, in lower
    /// case, in the set of the first letter. `uv` is read as `xy`.
    pub fn repair(&self, text: &str, source_width: u8) -> Option<Selector> {
        let read = |letter: u8| match letter.to_ascii_lowercase() {
            b'u' => Some((LetterSet::Xyzw, 0)),
            b'v' => Some((LetterSet::Xyzw, 1)),
            letter => SwizzleRules::GLSL.lane_of(letter),
        };
        let lanes: Vec<_> = text.bytes().map(read).collect::<Option<_>>()?;
        let set = Some(lanes.first()?.0).filter(|set| self.sets.contains(set));
        let swizzle = Swizzle::from_lanes(lanes.iter().map(|&(_, lane)| lane))?;
        swizzle.fits(source_width).then(|| swizzle.spelled(set.unwrap_or(self.sets[0])))
    }

    /// `typed` if it is a legal selector, and then its [completions](Self::completions).
    pub fn continuations(
        &self,
        typed: &str,
        source_width: u8,
    ) -> impl Iterator<Item = String> + use<> {
        let own = self.parse(typed, source_width).is_ok().then(|| typed.to_owned());
        own.into_iter().chain(self.completions(typed, source_width))
    }

    /// Every legal selector that is `prefix` and one more letter.
    pub fn completions(&self, prefix: &str, source_width: u8) -> Vec<String> {
        let letters = self.sets.iter().flat_map(|set| set.letters().chars());
        let longer = letters.map(|letter| format!("{prefix}{letter}"));
        longer.filter(|text| self.parse(text, source_width).is_ok()).collect()
    }
}

impl Swizzle {
    /// The swizzle of one lane.
    #[inline]
    pub const fn lane(lane: u8) -> Swizzle {
        Swizzle { width: 1, packed: lane & 3 }
    }

    /// The first `width` lanes in order.
    pub const fn identity(width: u8) -> Swizzle {
        Swizzle::run(0, width)
    }

    /// `width` neighbouring lanes in order, from `first`.
    pub const fn run(first: u8, width: u8) -> Swizzle {
        Swizzle {
            width,
            packed: (0b11_10_01_00 >> (2 * first)) & ((1u16 << (2 * width)) - 1) as u8,
        }
    }

    /// `None` unless there are one to four lanes, each below 4.
    pub fn from_lanes(lanes: impl IntoIterator<Item = u8>) -> Option<Swizzle> {
        let empty = Swizzle { width: 0, packed: 0 };
        let push =
            |so_far: Swizzle, lane| (so_far.width < 4 && lane < 4).then(|| so_far.with(lane));
        lanes.into_iter().try_fold(empty, push).filter(|swizzle| swizzle.width > 0)
    }

    /// Every swizzle of a vector of `source_width` lanes, shortest first: 340 for four.
    pub fn all(source_width: u8) -> impl Iterator<Item = Swizzle> {
        let of_width = |width: u8| {
            (0..=0xff_u8 >> (8 - 2 * width)).map(move |packed| Swizzle { width, packed })
        };
        (1..=4).flat_map(of_width).filter(move |swizzle| swizzle.fits(source_width))
    }

    #[inline]
    const fn with(self, lane: u8) -> Swizzle {
        Swizzle { width: self.width + 1, packed: self.packed | lane << (2 * self.width) }
    }

    /// How many lanes the result has.
    #[inline]
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The source lane at `position` of the result.
    #[inline]
    pub const fn get(self, position: u8) -> u8 {
        (self.packed >> (2 * position)) & 3
    }

    #[inline]
    pub fn lanes(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator + Clone {
        (0..self.width).map(move |position| self.get(position))
    }

    /// Whether every lane exists in a vector of `source_width`.
    pub fn fits(self, source_width: u8) -> bool {
        self.lanes().all(|lane| lane < source_width)
    }

    /// The one swizzle that equals this one followed by `outer`, which must fit its result.
    pub fn then(self, outer: Swizzle) -> Swizzle {
        outer.lanes().fold(Swizzle { width: 0, packed: 0 }, |all, lane| all.with(self.get(lane)))
    }

    /// Where source `lane` first stands in the result.
    pub fn position_of(self, lane: u8) -> Option<u8> {
        self.lanes().position(|picked| picked == lane).map(|position| position as u8)
    }

    /// The swizzle that undoes this one, if this one only reorders its source's lanes.
    pub fn inverse(self) -> Option<Swizzle> {
        let positions: Option<Vec<u8>> =
            (0..self.width).map(|lane| self.position_of(lane)).collect();
        Swizzle::from_lanes(positions?)
    }

    /// Whether it gives back a vector of `source_width` unchanged.
    pub fn is_identity(self, source_width: u8) -> bool {
        self == Swizzle::identity(source_width)
    }

    /// Whether each lane is above the one before it; gaps are allowed.
    pub fn is_ascending(self) -> bool {
        self.lanes().is_sorted_by(|a, b| a < b)
    }

    /// The position of the first lane that is named for a second time.
    pub fn first_repeat(self) -> Option<u8> {
        (0..self.width).find(|&position| self.position_of(self.get(position)) != Some(position))
    }

    /// Whether it can be assigned to: it names no lane twice.
    pub fn is_writable(self) -> bool {
        self.first_repeat().is_none()
    }

    /// Bit `n` is set if lane `n` is used.
    pub fn mask(self) -> u8 {
        self.lanes().fold(0, |mask, lane| mask | 1 << lane)
    }

    pub const fn spelled(self, set: LetterSet) -> Selector {
        Selector { swizzle: self, set }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.swizzle.lanes().try_for_each(|lane| write!(f, "{}", self.set.letter(lane)))
    }
}

impl fmt::Debug for Swizzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.spelled(LetterSet::Xyzw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swizzle(text: &str) -> Swizzle {
        SwizzleRules::GLSL.parse(text, 4).unwrap().swizzle
    }

    #[test]
    fn a_vec4_has_340_reads_and_64_writes() {
        assert_eq!(Swizzle::all(4).count(), 340);
        assert_eq!(Swizzle::all(4).filter(|each| each.is_writable()).count(), 64);
        for each in Swizzle::all(4) {
            assert_eq!(swizzle(&each.spelled(LetterSet::Stpq).to_string()), each);
        }
    }

    #[test]
    fn chains_compose_and_permutations_invert() {
        assert!(swizzle("wzyx").then(swizzle("wzyx")).is_identity(4));
        assert_eq!(swizzle("zyx").then(swizzle("yx")), swizzle("yz"));
        assert_eq!(swizzle("yzx").inverse(), Some(swizzle("zxy")));
        assert_eq!(swizzle("xw").inverse(), None);
        assert_eq!(Swizzle::run(1, 2), swizzle("yz"));
    }

    #[test]
    fn errors_name_the_letter() {
        let position = |text, width| SwizzleRules::GLSL.parse(text, width).unwrap_err().position;
        assert_eq!([position("xg", 4), position("xyz", 2), position("xyxyx", 2)], [1, 2, 4]);
        assert!(SwizzleRules::DREAMSHADER.parse("XyZ", 3).is_ok());
        assert!(SwizzleRules::DREAMSHADER.parse("st", 3).is_err());
    }

    #[test]
    fn repairs_and_completions_are_legal() {
        let repair = |rules: SwizzleRules, text| rules.repair(text, 3).map(|it| it.to_string());
        assert_eq!(repair(SwizzleRules::GLSL, "xg").as_deref(), Some("xy"));
        assert_eq!(repair(SwizzleRules::DREAMSHADER, "st").as_deref(), Some("xy"));
        assert_eq!(repair(SwizzleRules::GLSL, "xa"), None);
        assert_eq!(SwizzleRules::GLSL.completions("r", 2), ["rr", "rg"]);
    }
}
