//! Fills the holes of a pattern with expressions on the variables in scope.

use std::collections::HashMap;

use super::{Generator, Place, Type, VECTORS, is_real, shape};
use crate::conformance::optimized_programs::patterns::{
    AGGREGATES, CONDITIONS, INTEGER_VALUES, REAL_VALUES, SIMPLE_CONDITIONS, VALUES,
};

impl Generator {
    /// The places from which a swizzle can make a `ty`.
    pub(super) fn candidates(&self, ty: Type, is_written: bool) -> Vec<Place> {
        let fits = |place: &Place| match shape(ty) {
            Some((base, width)) if is_written => base[width - 1..].contains(&place.ty),
            Some((base, _)) => base.contains(&place.ty),
            None => place.ty == ty,
        };
        self.places
            .iter()
            .filter(|it| fits(it) && (it.is_writable || !is_written))
            .cloned()
            .collect()
    }

    pub(super) fn place(&mut self, ty: Type, is_written: bool) -> String {
        let candidates = self.candidates(ty, is_written);
        // The later ones are the locals, which most passes work on.
        let count = candidates.len();
        let place = &candidates[self.random.usize(..count).max(self.random.usize(..count))];
        let path = self.expand(&place.path, ty, 0);
        match (shape(place.ty), shape(ty)) {
            (Some((_, from)), Some((_, width))) if from != width || self.chance(0.3) => {
                format!("{path}.{}", self.swizzle(from, width, is_written))
            }
            _ => path,
        }
    }

    fn swizzle(&mut self, from: usize, width: usize, is_written: bool) -> String {
        let mut letters: Vec<_> = "xyzw".chars().take(from).collect();
        self.random.shuffle(&mut letters);
        (0..width).map(|at| if is_written { letters[at] } else { self.pick(&letters) }).collect()
    }

    pub(super) fn value(&mut self, ty: Type, depth: u32) -> String {
        if depth > 0
            && let Some(function) = self.callee(|it| it.is_pure && it.result == ty)
        {
            let arguments = function.parameters.iter().map(|(_, ty)| self.value(ty, 0));
            return format!("{}({})", function.name, arguments.collect::<Vec<_>>().join(", "));
        }
        if let Some(aggregate) = AGGREGATES.iter().find(|it| it.name == ty) {
            if depth > 0 && self.chance(0.15) {
                self.expand("($condition ? $value : $value)", ty, 0)
            } else if self.candidates(ty, false).is_empty() || self.chance(0.3) {
                self.expand(aggregate.constructor, ty, 0)
            } else {
                self.place(ty, false)
            }
        } else if depth > 0 && self.chance(0.7) {
            let of_base = if is_real(ty) { REAL_VALUES } else { INTEGER_VALUES };
            self.expand_one_of(&[VALUES, of_base].concat(), ty, depth - 1)
        } else if self.chance(self.constant_chance) {
            self.constant(ty)
        } else {
            self.place(ty, false)
        }
    }

    fn constant(&mut self, ty: Type) -> String {
        let numbers = match is_real(ty) {
            true => ["0.0", "0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "-3.5", "7.0", "4.0"],
            false => ["0", "0", "1", "1", "-1", "2", "8", "-5", "255", "0x7fffffff"],
        };
        let count = match shape(ty) {
            Some((_, width)) if self.chance(0.4) => width,
            _ => 1,
        };
        format!("{ty}({})", (0..count).map(|_| self.pick(&numbers)).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn condition(&mut self, depth: u32) -> String {
        let ty = self.vector_type();
        let patterns = if depth > 0 && self.chance(0.5) { CONDITIONS } else { SIMPLE_CONDITIONS };
        self.expand_one_of(patterns, ty, depth.saturating_sub(1))
    }

    fn index(&mut self, length: usize) -> String {
        if self.chance(self.run_time_index_chance) {
            let ty = self.pick(&["int", "uint"]);
            format!("(uint({}) % {length}u)", self.place(ty, false))
        } else {
            self.random.usize(..length).to_string()
        }
    }

    pub(super) fn expand_one_of(&mut self, patterns: &[&str], ty: Type, depth: u32) -> String {
        let pattern = self.pick(patterns);
        self.expand(pattern, ty, depth)
    }

    /// Fills the holes of `pattern`, with expressions of up to `depth` levels.
    pub(super) fn expand(&mut self, pattern: &str, ty: Type, depth: u32) -> String {
        let mut remembered = HashMap::<&str, String>::new();
        let mut pieces = pattern.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(piece.len());
            let (hole, rest) = piece.split_at(end);
            text += &match hole {
                "same" | "target" | "name" => {
                    remembered.entry(hole).or_insert_with(|| self.fill(hole, ty, depth)).clone()
                }
                "block" | "case" | "loop" => {
                    self.block(hole, remembered.get("name").map_or("", String::as_str))
                }
                _ => self.fill(hole, ty, depth),
            };
            text += rest;
        }
        text
    }

    fn fill(&mut self, hole: &str, ty: Type, depth: u32) -> String {
        let mut types = VECTORS.into_iter().flatten().chain(AGGREGATES.iter().map(|it| it.name));
        if let Some(named) = types.find(|name| *name == hole) {
            return self.value(named, depth);
        }
        let word = hole.trim_end_matches(char::is_numeric);
        match (word, hole[word.len()..].parse::<usize>().ok(), shape(ty)) {
            ("type", None, _) => ty.into(),
            ("type", Some(width), Some((base, _))) => base[width - 1].into(),
            ("boolean", _, Some((_, width))) => {
                ["bool", "bvec2", "bvec3", "bvec4"][width - 1].into()
            }
            ("value" | "same", None, _) => self.value(ty, depth),
            ("value", Some(width), Some((base, _))) => self.value(base[width - 1], depth),
            ("target", ..) => self.place(ty, true),
            ("name", ..) => self.new_name(),
            ("lanes", Some(from), Some((_, width))) => self.swizzle(from, width, false),
            ("below", Some(length), _) => self.index(length),
            ("condition", ..) => self.condition(depth),
            ("small", ..) => self.random.u32(1..=5).to_string(),
            ("constant", ..) => self.constant(ty),
            ("wrap", ..) => if is_real(ty) { "WRAP" } else { "" }.into(),
            _ => unreachable!("`${hole}` can't be filled for `{ty}`"),
        }
    }
}
