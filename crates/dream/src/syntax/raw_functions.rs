//! Functions whose bodies are HLSL: the 1.x `Function` and `GraphFunction`, and the calls that
//! are lifted out of such a body.

use swizzle_core::{Span, SwizzleRules};

use super::hlsl::Pieces;
use super::parser::Parser;
use super::token::Kind;
use super::tree::*;
use crate::codes::*;

impl Parser<'_> {
    /// Takes the body that is the next token.
    pub fn hlsl_body(&mut self, lifts: bool) -> Hlsl {
        let braced = self.advance().span;
        let span = braced.slice(1, braced.len() - 2);
        let (text, mut lifted) = (self.source(span), Vec::new());
        if !lifts || !text.contains("UE") && !text.contains("Substrate") {
            return Hlsl { span, lifted };
        }
        let (pieces, mut next) = (Pieces::new(text), 0);
        while next < pieces.all.len() {
            let (first, root) = (next, pieces.get(next));
            next += 1;
            let is_call = pieces.get(first + 1) == "."
                && pieces.get(first + 3) == "("
                && pieces.before(first) != ".";
            let within = |end: usize| {
                let bytes = pieces.bytes(first..end);
                span.slice(bytes.start, bytes.len())
            };
            match (root, pieces.closer(first + 3)) {
                _ if !is_call => {}
                ("Substrate", _) => {
                    self.report(
                        DSH6316.at(
                            within(first + 3),
                            "a `Substrate.` call in HLSL can't become a node",
                        ),
                    );
                }
                ("UE", None) => {
                    self.report(DSH6314.at(within(first + 4), "this call is never closed"))
                }
                ("UE", Some(closer)) => {
                    next = end_of_selection(&pieces, closer + 1);
                    let dialect = std::mem::replace(&mut self.dialect, Dialect::Modern);
                    lifted.push(self.within(within(next), Self::postfix));
                    self.dialect = dialect;
                }
                _ => {}
            }
        }
        Hlsl { span, lifted }
    }

    /// A `Function` or a `GraphFunction`.
    pub fn raw_function(&mut self, namespace: Option<&str>) {
        let start = self.advance().span;
        let lifts = self.source(start) == "GraphFunction";
        let modifier = self.peek().span;
        let is_inline = self.eat_word("Inline");
        if (is_inline || self.eat_word("SelfContained")) && lifts {
            self.report(DSH6307.at(modifier, "a `GraphFunction` takes no modifier"));
        } else if is_inline {
            self.report(DSH6306.at(modifier, "`Inline` is the old spelling of `SelfContained`"));
        }
        let result = (self.peek().kind == Kind::Word && self.ahead(1).kind == Kind::Word)
            .then(|| self.take_name());
        let result = result.filter(|ty| self.source(ty.span) != "void");
        let Some(mut name) = self.name(&DSH6300, "the function's name") else { return };
        let Some(parameters) = self.raw_parameters() else { return };
        match (result, parameters.iter().any(|parameter| parameter.direction == Direction::Out)) {
            (Some(_), true) => {
                self.report(DSH6304.at(
                    name.span,
                    "a 1.x function has a return type or `out` parameters, not both",
                ))
            }
            (None, false) => self.report(
                DSH6305.at(name.span, "this function needs a return type or an `out` parameter"),
            ),
            _ => {}
        }
        if self.peek().kind != Kind::Hlsl {
            return self.expected(&DSH2257, "`{`");
        }
        let (body, mut directives) = (Body::Hlsl(self.hlsl_body(lifts)), Entries::default());
        if let Some(namespace) = namespace {
            let member = self.source(name.span);
            directives.push("name", format!("{namespace}::{member}"), name.span);
            name = self
                .named(&format!("{}_{member}", super::blocks::identifier(namespace)), name.span);
        }
        let function = self.add_function(start, name, parameters, body);
        (function.result, function.directives) = (result, directives);
    }

    fn raw_parameters(&mut self) -> Option<Vec<Parameter>> {
        self.expect(b'(', &DSH6319).then_some(())?;
        let mut parameters = Vec::new();
        while !self.eat(b')') {
            if !self.eat(b',') {
                parameters.push(self.raw_parameter()?);
            }
        }
        Some(parameters)
    }

    fn raw_parameter(&mut self) -> Option<Parameter> {
        let (start, mut words) = (self.peek().span, Vec::new());
        while !self.word().is_empty() {
            words.push(self.take_name());
        }
        let (qualifier, ty, name) = match words[..] {
            [ty, name] if self.at(b',') || self.at(b')') => (Span::NONE, ty, name),
            [qualifier, ty, name] if self.at(b',') || self.at(b')') => (qualifier.span, ty, name),
            _ => {
                self.fail(DSH6301.at(
                    self.since(start),
                    "a parameter is written `in Type Name` or `out Type Name`",
                ));
                return None;
            }
        };
        let is = |span: Span, word: &str| {
            !span.is_none() && self.source(span).eq_ignore_ascii_case(word)
        };
        let direction = if is(qualifier, "out") { Direction::Out } else { Direction::In };
        if direction == Direction::In && !qualifier.is_none() && !is(qualifier, "in") {
            self.report(DSH6302.at(qualifier, "a 1.x parameter is `in` or `out`"));
        } else if is(name.span, "__return") {
            self.report(DSH6303.at(name.span, "`__return` is reserved"));
        }
        Some(Parameter::new(Variable::new(ty, name), direction))
    }
}

/// Past the `.Output` or `[k]` at `after`, if there is one. A swizzle stays in the HLSL.
fn end_of_selection(pieces: &Pieces, after: usize) -> usize {
    let is_swizzle = SwizzleRules::DREAMSHADER.parse(pieces.get(after + 1), 4).is_ok();
    let is_plain_swizzle = is_swizzle && !pieces.get(after + 1).contains(char::is_uppercase);
    match pieces.get(after) {
        "." if pieces.is_word(after + 1) && !is_plain_swizzle => after + 2,
        "[" if pieces.get(after + 1).parse::<u32>().is_ok() && pieces.get(after + 2) == "]" => {
            after + 3
        }
        _ => after,
    }
}
