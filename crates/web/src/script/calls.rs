//! What the calls that put shaders together give: the script's own functions, and the methods of
//! strings, arrays and the document.

use oxc_ast::AstKind;
use oxc_ast::ast::{CallExpression, Expression, RegExpFlags, RegExpLiteral, Statement};
use oxc_span::GetSpan;

use super::evaluate::{BYTES_A_STEP, Evaluator};
use super::module::last_name;
use super::value::{Argument, Context, Value};
use crate::text::{Text, UNKNOWN};
use crate::words::{entry_point, version_line};

/// The methods whose result is made of the text that they are called on.
pub const TEXT_METHODS: [&str; 7] =
    ["join", "replace", "replaceAll", "trim", "trimStart", "trimEnd", "concat"];

/// What `replace` looks for.
struct Search {
    text: String,
    finds_all: bool,
}

impl Search {
    /// `None` unless the pattern matches only one text.
    fn of_pattern(literal: &RegExpLiteral) -> Option<Search> {
        let pattern = literal.regex.pattern.text.as_str();
        let (mut text, mut letters) = (String::new(), pattern.chars());
        while let Some(letter) = letters.next() {
            text.push(match letter {
                '\\' => letters.next().filter(|escaped| !escaped.is_ascii_alphanumeric())?,
                _ if ".*+?()[]|^$".contains(letter) => return None,
                _ => letter,
            });
        }
        Some(Search { text, finds_all: literal.regex.flags.contains(RegExpFlags::G) })
    }
}

impl<'a> Evaluator<'a, '_> {
    pub fn call(&mut self, call: &'a CallExpression<'a>, context: &Context<'a>) -> Value<'a> {
        let arguments: Option<Vec<_>> =
            call.arguments.iter().map(|it| it.as_expression()).collect();
        let place = context.module.place(call.span);
        let name = last_name(&call.callee);
        let object = call.callee.get_member_expr().map(|member| member.object());
        match (name, object, &arguments.unwrap_or_default()[..]) {
            ("require", None, &[Expression::StringLiteral(path)]) => {
                self.import(&context.module, path.value.as_str(), "*", place)
            }
            ("glslify" | "glsl", None, &[source]) => match source {
                Expression::StringLiteral(path) if path.value.starts_with('.') => {
                    self.import(&context.module, path.value.as_str(), "default", place)
                }
                _ => self.value(source, context),
            },
            ("freeze" | "markRaw" | "useCallback", _, &[value, ..]) => self.value(value, context),
            ("parseInt" | "Number", None, &[value, ..]) => match self.value(value, context) {
                Value::Number(number) if number.fract() == 0.0 => Value::Number(number),
                _ => Value::Unknown,
            },
            ("useMemo", _, &[function, ..]) => {
                let function = self.value(function, context);
                self.result_of(function, Vec::new())
            }
            ("getElementById" | "querySelector", _, &[id]) => {
                let id = self.text(id, context);
                let content =
                    self.tag_content(&context.module, id.as_str().trim_start_matches('#'), place);
                content.map_or(Value::Unknown, Value::Element)
            }
            ("join", Some(array), &[separator]) => self.join(array, separator, context),
            (_, Some(object), arguments) if TEXT_METHODS.contains(&name) => {
                match self.value(object, context) {
                    Value::Text(text) => self.text_method(text, name, arguments, context),
                    // As in `REVISION.replace(/\D+/g, '')`.
                    revision @ Value::Number(_) => revision,
                    _ => Value::Unknown,
                }
            }
            ("toFixed", Some(number), &[digits]) => {
                match (self.value(number, context), self.value(digits, context)) {
                    (Value::Number(number), Value::Number(digits @ 0.0..=100.0))
                        if number.is_finite() =>
                    {
                        Value::Text(Text::made(place, &format!("{number:.*}", digits as usize)))
                    }
                    _ => Value::Unknown,
                }
            }
            _ => {
                let function = self.value(&call.callee, context);
                self.result_of(function, context.arguments(&call.arguments))
            }
        }
    }

    /// A package's function that takes only a shader, such as one that adds noise functions, is taken
    /// to put something in front of it.
    fn result_of_package(&mut self, arguments: Vec<Argument<'a>>) -> Value<'a> {
        let [Argument::Written(only)] = &arguments[..] else { return Value::Unknown };
        match self.value_of(only) {
            Value::Text(shader)
                if entry_point(shader.as_str()).is_some()
                    && version_line(shader.as_str()).is_none() =>
            {
                let mut text = Text::made(only.place(), &format!("{UNKNOWN};\n"));
                text.append(&shader);
                Value::Text(text)
            }
            _ => Value::Unknown,
        }
    }

    /// What a function gives that has one `return`, at its end.
    fn result_of(&mut self, function: Value<'a>, arguments: Vec<Argument<'a>>) -> Value<'a> {
        let (function, context) = match function {
            Value::Function(function, context) => (function, context),
            // The empty name tells a package from a global.
            Value::Outside(path) if path[0].is_empty() => return self.result_of_package(arguments),
            _ => return Value::Unknown,
        };
        let (body, expression) = match function {
            AstKind::ArrowFunctionExpression(arrow) => {
                (arrow.get_function_body(), arrow.get_expression())
            }
            AstKind::Function(function) => (function.body.as_deref(), None),
            _ => (None, None),
        };
        let has_one_return = context.module.returns.get(&function.node_id()) == Some(&1);
        let returned = || match body?.statements.last()? {
            Statement::ReturnStatement(it) if has_one_return => it.argument.as_ref(),
            _ => None,
        };
        match expression.or_else(returned) {
            Some(result) => self.value(result, &context.calling(function, arguments)),
            None => Value::Unknown,
        }
    }

    fn join(
        &mut self,
        written: &'a Expression<'a>,
        separator: &'a Expression<'a>,
        context: &Context<'a>,
    ) -> Value<'a> {
        let (module, separator) = (&*context.module, self.text(separator, context));
        let Value::Array(array, own) = self.value(written, context) else { return Value::Unknown };
        let grows = |name: &str| ["push", "unshift", "splice"].contains(&name);
        let may_have_grown = match written.get_inner_expression() {
            Expression::ArrayExpression(_) => false,
            Expression::Identifier(name) => module
                .symbol_of(name)
                .is_none_or(|it| module.members_of(it).any(|(_, name)| grows(name))),
            _ => module.mentioned.iter().any(|name| grows(name)),
        };
        if may_have_grown {
            return Value::Unknown;
        }
        let mut text = Text::default();
        for (index, element) in array.elements.iter().enumerate() {
            let place = own.module.place(element.span());
            text.append(
                &element
                    .as_expression()
                    .map_or_else(|| Text::unknown(place), |it| self.text(it, &own)),
            );
            if index + 1 < array.elements.len() {
                text.make(swizzle_core::Span::at(place.end), separator.as_str());
            }
        }
        Value::Text(text)
    }

    fn text_method(
        &mut self,
        mut text: Text,
        method: &str,
        arguments: &[&'a Expression<'a>],
        context: &Context<'a>,
    ) -> Value<'a> {
        let start = text.len() - text.as_str().trim_start().len();
        let end = text.as_str().trim_end().len().max(start);
        Value::Text(match (method, arguments) {
            ("trim", []) => text.part(start..end),
            ("trimStart", []) => text.part(start..text.len()),
            ("trimEnd", []) => text.part(0..end),
            ("concat", parts) => {
                parts.iter().for_each(|part| text.append(&self.text(part, context)));
                text
            }
            ("replace" | "replaceAll", &[pattern, replacement]) => {
                self.replace(text, pattern, replacement, method == "replaceAll", context)
            }
            _ => return Value::Unknown,
        })
    }

    fn replace(
        &mut self,
        text: Text,
        pattern: &'a Expression<'a>,
        replacement: &'a Expression<'a>,
        finds_all: bool,
        context: &Context<'a>,
    ) -> Text {
        let search = match self.value(pattern, context) {
            Value::Text(it) if !it.has_unknown() => {
                Some(Search { text: it.as_str().into(), finds_all })
            }
            Value::Pattern(literal) => Search::of_pattern(literal),
            _ => None,
        };
        let Some(search) = search.filter(|it| !it.text.is_empty()) else {
            self.observations.has_unknown_replacement = true;
            return text;
        };
        // A template's line ends are LF however its file is saved, and the text keeps the file's.
        let wanted = search.text.replace("\r\n", "\n");
        let spellings = [wanted.replace('\n', "\r\n"), wanted];
        let Some(wanted) = spellings.iter().find(|it| text.as_str().contains(&***it)) else {
            if !text.has_unknown() {
                self.observations
                    .missed_searches
                    .push((search.text, context.module.place(pattern.span())));
            }
            return text;
        };
        let replacement = self.text(replacement, context);
        let most =
            if search.finds_all { self.bytes_left / (replacement.len() + BYTES_A_STEP) } else { 1 };
        let found = text.as_str().match_indices(wanted).map(|(at, old)| (at..at + old.len(), ()));
        text.replacing(found.take(most), |new, old, ()| {
            let matches = replacement.as_str().match_indices("$&").map(|(at, _)| (at..at + 2, ()));
            new.append(
                &replacement.replacing(matches, |new, _, ()| new.append_part(&text, old.clone())),
            );
        })
    }
}
