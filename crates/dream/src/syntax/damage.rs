//! What syntax errors have damaged, and how the parser finds the next declaration after one.
//!
//! The binder says nothing about damaged text, or about a name that may have been declared there.
//! It checks all the rest.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use swizzle_core::Span;
use swizzle_core::word::is_word_letter;

use super::blocks::BLOCK_WORDS;
use super::parser::Parser;
use super::token::{Keyword, Kind};
use super::tree::FunctionId;

#[derive(Default)]
pub struct Damage {
    /// Whether text is missing that could have held anything, such as a header.
    pub is_total: bool,
    /// The start and the end of each damaged stretch. They don't overlap.
    stretches: BTreeMap<u32, u32>,
    /// The words of the damaged text, in lower case.
    words: FxHashSet<String>,
}

impl Damage {
    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    /// Whether `span` starts in damaged text.
    pub fn covers(&self, span: Span) -> bool {
        self.stretches.range(..=span.start).next_back().is_some_and(|(_, &end)| span.start < end)
    }

    /// Whether damaged text may have declared `name`, which for `Noise::Value` is `Noise_Value`.
    pub fn may_declare(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut members = name.match_indices('_').map(|(at, _)| &name[at + 1..]);
        self.words.contains(&name) || members.any(|member| self.words.contains(member))
    }

    fn add(&mut self, span: Span, text: &str) {
        let mut whole = span;
        while let Some((&start, &end)) = self.stretches.range(..=whole.end).next_back()
            && end >= whole.start
        {
            self.stretches.remove(&start);
            whole = Span::new(start.min(whole.start), end.max(whole.end));
        }
        self.stretches.insert(whole.start, whole.end);
        let words = text.split(|letter| !is_word_letter(letter)).filter(|word| !word.is_empty());
        self.words.extend(words.map(str::to_lowercase));
    }
}

impl Parser<'_> {
    pub fn damage(&mut self, span: Span) {
        self.tree.damage.add(span, self.source(span));
    }

    /// Its callers can't be judged, nor what it lacks. The statements of its body still can.
    fn damage_function(&mut self, id: FunctionId) {
        self.tree.functions[id].is_damaged = true;
        self.damage(self.tree.functions[id].name.span);
    }

    /// Reads a part of a declaration. An error in it damages it, and the declaration around it.
    pub fn damageable(&mut self, part: impl FnOnce(&mut Self)) {
        let (start, functions) = (self.position, self.tree.functions.as_slice().len());
        let (first, errors, loose_errors) = (self.peek().span, self.errors, self.loose_errors());
        part(self);
        // Recovery stops at what looks like a declaration, and this one was refused.
        if self.position == start
            && (self.at_next_declaration() || self.peek().kind == Kind::Directive)
        {
            self.advance();
        }
        self.recover();
        // A body that is never closed has taken the declarations after it.
        let has_taken_rest = self.errors > errors && self.at_end() && self.input.is_cut_short;
        if self.loose_errors() == loose_errors && !has_taken_rest {
            return;
        }
        let added = functions..self.tree.functions.as_slice().len();
        if added.is_empty() || has_taken_rest {
            self.damage(self.since(first));
        }
        for index in added {
            self.damage_function(FunctionId::new(index));
        }
    }

    /// Reads a declaration whose errors damage nothing around it.
    pub fn whole_declaration(&mut self, part: impl FnOnce(&mut Self)) {
        let loose_errors = self.loose_errors();
        self.damageable(part);
        self.contained_errors = self.errors - loose_errors;
    }

    /// Notes that a `}` at `brace` closes nothing. The function before it may have lost a `{`, and
    /// then what stands between them is the rest of its body.
    pub fn damage_up_to_stray_brace(&mut self, start: Span, brace: Span) {
        let last = self.tree.functions.iter().next_back().map(|(id, function)| (id, function.span));
        match last {
            Some((id, function)) if function.start >= start.start => {
                self.damage_function(id);
                self.damage(Span::new(function.end, brace.end));
            }
            _ => self.damage(start.to(brace)),
        }
    }

    fn loose_errors(&self) -> usize {
        self.errors - self.contained_errors
    }

    /// Whether the next token stands at the left margin, and looks like the start of a declaration.
    pub fn at_next_declaration(&self) -> bool {
        use Keyword::{Export, Extern, Static, Struct, Uniform};
        let looks_like_one = || match (self.peek().kind, self.ahead(1).kind, self.ahead(2).kind) {
            (Kind::Keyword(Export | Extern | Static | Struct | Uniform), ..) => true,
            (Kind::Word, Kind::Word, Kind::Mark(b'(')) => true,
            (Kind::Word, Kind::Text | Kind::SingleQuoted, _) => self.word() == "import",
            (Kind::Word, Kind::Word | Kind::Mark(b'('), _) => BLOCK_WORDS.contains(&self.word()),
            _ => false,
        };
        self.peek().starts_line && self.is_at_margin() && looks_like_one()
    }
}
