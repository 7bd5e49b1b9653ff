//! The `#` lines that reach the parser, and what a `Layout` section shares with them.

use swizzle_core::{Code, Id, Span, limits};
use swizzle_graph::{Comment, Rectangle};

use super::Import;
use super::parser::Parser;
use super::preprocess::{split_word, uncommented};
use super::properties::vector_literal;
use super::token::{Kind, quoted_length, unquote};
use super::tree::*;
use crate::codes::*;

/// Far enough for any graph, and near enough that sums of coordinates can't overflow.
const FARTHEST: i32 = 100_000_000;

impl Parser<'_> {
    /// A `#` line outside any body.
    pub fn directive(&mut self) {
        let span = self.advance().span;
        if self.region_directive(span) {
            return;
        }
        let line = self.source(span);
        let (word, rest) = split_word(&line[1..]);
        let tail = |rest: &str| span.slice(line.len() - rest.len(), rest.len());
        if word == "include" {
            let path = uncommented(rest);
            if !path.starts_with('"') || quoted_length(path.as_bytes()) != Some(path.len()) {
                return self.report(DSH3203.at(span, "`#include` takes a path in double quotes"));
            }
            let (span, path) = (tail(rest).slice(0, path.len()), path[1..path.len() - 1].into());
            return self.imports.push(Import { path, span });
        }
        match split_word(rest) {
            _ if word != "pragma" => {
                self.report(DSH3201.at(span, format!("`#{word}` can't stand here")))
            }
            ("material", rest) => self.within(tail(rest), Self::material_pragma),
            ("layout", rest) => self.within(tail(rest), Self::layout_pragma),
            ("instance", _) => self.report(
                DSH7255.at(span, "`#pragma instance` belongs in a `.dsi`, which is not supported"),
            ),
            ("pipeline", _) => self.report(
                DSH3311.at(span, "`#pragma pipeline` belongs in a `.dsp`, which is not supported"),
            ),
            ("", _) => self.report(DSH3202.at(span, "this pragma needs a name")),
            // As in HLSL, any other is for some other tool.
            _ => {}
        }
    }

    fn material_pragma(&mut self) {
        if self.ahead(1).kind == Kind::Word && matches!(self.ahead(2).kind, Kind::Mark(b',' | b')'))
        {
            return self
                .report(DSH7205.at(self.ahead(1).span, "a setting is written `Key = Value`"));
        }
        let Some(entries) = self.entry_list(&DSH3202) else { return };
        self.tree.settings.extend(entries.0);
        if !self.at_end() {
            self.expected(&DSH3202, "the end of the line");
        }
    }

    fn layout_pragma(&mut self) {
        self.expect(b'(', &DSH3202);
        let Some(kind) = self.name(&DSH3202, "`Node` or `Comment`") else { return };
        let mut entries = Entries::default();
        while self.eat(b',') {
            entries.0.extend(self.entry(b",", &DSH3202));
        }
        if self.expect(b')', &DSH3202) {
            let mut placement = std::mem::take(&mut self.tree.placement);
            self.place(kind.span, &entries, &mut placement, &DSH7230);
            self.tree.placement = placement;
        }
    }

    /// Reads a `Node` or a `Comment`, whose word is at `span`. `code` is for a bad argument.
    pub fn place(
        &mut self,
        span: Span,
        entries: &Entries,
        placement: &mut Placement,
        code: &'static Code,
    ) -> Option<()> {
        let word = self.source(span);
        let is_node = word.eq_ignore_ascii_case("Node");
        if !is_node && !word.eq_ignore_ascii_case("Comment") {
            let code = if self.is_legacy() { &DSH3274 } else { &DSH4328 };
            self.report(code.at(span, format!("`{word}` is neither `Node` nor `Comment`")));
            return None;
        }
        let keys: &[&str] =
            if is_node { &["Var", "X", "Y"] } else { &["Name", "X", "Y", "W", "H", "Color"] };
        for entry in
            entries.0.iter().filter(|e| !keys.iter().any(|key| key.eq_ignore_ascii_case(&e.key)))
        {
            self.report(
                DSH7230.at(entry.span, format!("a `{word}` has no `{}`; it is ignored", entry.key)),
            );
        }
        let name = entries.value(keys[0]).map(str::trim).filter(|name| !name.is_empty());
        let mut numbers = [0; 4];
        for (key, number) in keys[1..].iter().zip(&mut numbers) {
            let value =
                entries.value(key).and_then(|value| value.replace(' ', "").parse::<i32>().ok());
            let Some(value) = value.filter(|_| name.is_some()) else {
                let wanted = if name.is_some() {
                    format!("a whole number `{key}`")
                } else {
                    format!("`{}`", keys[0])
                };
                self.report(code.at(span, format!("this `{word}` needs {wanted}")));
                return None;
            };
            *number = value.clamp(-FARTHEST, FARTHEST);
        }
        let [x, y, width, height] = numbers;
        if is_node {
            placement.nodes.push((self.tree.names.intern(name?), [x, y]));
            return Some(());
        }
        let color = entries.get("Color").and_then(|entry| {
            // A pragma has its numbers in a string, with spaces between them.
            let listed =
                format!("({})", entry.value.split_whitespace().collect::<Vec<_>>().join(","));
            let color = vector_literal(&entry.value).or_else(|| vector_literal(&listed));
            if color.is_none() {
                self.report(DSH3276.at(entry.span, "a colour is written `float4(r, g, b, a)`"));
            }
            color
        });
        let place = Rectangle { x, y, width: width.max(64), height: height.max(64) };
        placement.comments.push(Comment { title: name?.into(), place, color });
        Some(())
    }

    /// Opens or closes a region, if that is what the line at `span` does.
    pub fn region_directive(&mut self, span: Span) -> bool {
        let (mut word, mut rest) = split_word(uncommented(&self.source(span)[1..]));
        if word == "pragma" && !self.is_legacy() {
            (word, rest) = split_word(rest);
        }
        if word.eq_ignore_ascii_case("endregion") {
            match self.region {
                Some(open) => self.region = self.tree.regions[open].parent,
                None => {
                    let code = if self.is_legacy() { &DSH2217 } else { &DSH4240 };
                    self.report(code.at(span, "no region is open here"));
                }
            }
        } else if word.eq_ignore_ascii_case("region") {
            let is_quoted =
                rest.starts_with('"') && quoted_length(rest.as_bytes()) == Some(rest.len());
            let name = if is_quoted { unquote(rest).trim().into() } else { rest.to_owned() };
            if name.is_empty() && self.is_legacy() {
                self.report(DSH2216.at(span, "this region needs a name"));
            }
            let mut outer =
                std::iter::successors(self.region, |&region| self.tree.regions[region].parent);
            if outer.nth(limits::NESTING - 1).is_some() {
                self.give_up(span);
            }
            self.region = Some(self.tree.regions.push(Region { name, span, parent: self.region }));
        } else {
            return false;
        }
        true
    }

    /// Reports a region that was opened since `outer` was current and is still open.
    pub fn close_regions(&mut self, outer: Option<Id<Region>>) {
        if let Some(open) = self.region.filter(|_| self.region != outer && !self.input.is_cut_short)
        {
            let code = if self.is_legacy() { &DSH2218 } else { &DSH4240 };
            self.report(code.at(self.tree.regions[open].span, "this region is never closed"));
        }
        self.region = outer;
    }
}
