//! Counts what is open inside one pair of brackets.
//!
//! Each token that makes the parser call itself adds a step, and the steps are given back only
//! where the parser is certain to have returned: at a `,` and at the end of a statement.

/// What a bracket adds. The parser goes through many more functions for one than for an operator.
const BRACKET_STEPS: usize = 8;
/// More `:` than this since the last `,` are no key and type. They may be a row of labels.
const COLONS_OF_AN_ENTRY: usize = 4;

/// What a level is the inside of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enclosure {
    Script,
    Parentheses,
    /// The parentheses of `if`, `for` and the like, after which a statement may start.
    StatementHead,
    SquareBrackets,
    Braces,
    /// The `${…}` of a template.
    Insertion,
    OpeningTag,
    ClosingTag,
    /// The `<…>` after the name in an opening tag.
    TagTypeArguments,
    /// What stands between the tags of a JSX element.
    Children,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub enclosure: Enclosure,
    /// The steps that are open at its start, those of the levels around it included.
    start: usize,
    pub steps: usize,
    /// The steps at the statement's first `,`. They may belong to an `if` or a label, which go on.
    first_comma: Option<usize>,
    colons: usize,
    /// The `<` that may have opened a list of types, in which a `,` closes nothing.
    pub open_angles: usize,
    /// Whether `extends` or `implements` may have opened a list, in which a `,` closes nothing.
    pub has_heritage: bool,
    /// Whether a decorator is waiting for its class, which may stand on the next line.
    pub has_decorator: bool,
    /// Whether `a.b.c` and `a + b + c` are followed by recursion here, and not in a loop.
    pub chains_recurse: bool,
}

impl Level {
    pub fn new(enclosure: Enclosure, start: usize) -> Level {
        Level {
            enclosure,
            start,
            steps: start,
            first_comma: None,
            colons: 0,
            open_angles: 0,
            has_heritage: false,
            has_decorator: false,
            chains_recurse: false,
        }
    }

    pub fn inner(&self, enclosure: Enclosure) -> Level {
        let chains_recurse = self.chains_recurse && enclosure == Enclosure::Parentheses;
        Level { chains_recurse, ..Level::new(enclosure, self.steps + BRACKET_STEPS) }
    }

    pub fn end_statement(&mut self) {
        *self = Level::new(self.enclosure, self.start);
    }

    /// Notes `else` or the like, whose statement may have a first `,` of its own.
    pub fn start_inner_statement(&mut self) {
        self.first_comma = None;
    }

    /// Notes a `.`, or an operator that groups to the left.
    pub fn continue_chain(&mut self) {
        self.steps += usize::from(self.chains_recurse);
    }

    pub fn comma(&mut self) {
        if self.open_angles == 0 && !self.has_heritage {
            self.steps = *self.first_comma.get_or_insert(self.steps);
            self.colons = 0;
        }
    }

    pub fn colon(&mut self) {
        self.steps += 1;
        self.colons += 1;
        if self.colons > COLONS_OF_AN_ENTRY {
            self.start_inner_statement();
        }
    }

    pub fn open_angle(&mut self) {
        self.open_angles += 1;
        self.steps += BRACKET_STEPS;
    }

    pub fn close_angle(&mut self) {
        if self.open_angles > 0 {
            self.open_angles -= 1;
            self.steps -= BRACKET_STEPS;
        }
    }
}
