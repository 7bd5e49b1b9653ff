//! What there is to say and to offer at one place in a GLSL text.

use swizzle_core::index::{Call, Completion, Hover, NameKind, Signature};
use swizzle_core::word::is_word_letter;
use swizzle_core::{SourceMap, Span, SwizzleRules};
use swizzle_glsl::builtins::{self, BuiltinFunction};
use swizzle_glsl::{Definition as Named, Expr, ExprKind, Extension, Module, Type};

use super::names;

/// A hover lists this many of a built-in's overloads.
const MOST_OVERLOADS: usize = 12;

pub struct Cursor<'a> {
    pub module: &'a Module,
    pub sources: &'a SourceMap,
    pub offset: u32,
    /// The whole text that `offset` is in.
    pub text: Span,
}

/// The `(` that is open at the end of `text` in its statement, and the commas since.
fn open_parenthesis(text: &str) -> Option<(usize, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for (at, byte) in text.bytes().enumerate().rev() {
        match byte {
            b';' | b'{' | b'}' => return None,
            b')' | b']' => depth += 1,
            b'(' if depth == 0 => return Some((at, commas)),
            b'[' if depth == 0 => commas = 0,
            b'(' | b'[' => depth -= 1,
            b',' if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

/// `text` without the word at its end, and that word.
fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_word_letter).len())
}

impl Cursor<'_> {
    fn before(&self) -> &str {
        self.sources.text(Span::new(self.text.start, self.offset))
    }

    fn expressions(&self) -> impl DoubleEndedIterator<Item = &Expr> {
        self.module.expressions.as_slice().iter()
    }

    fn overloads(&self, function: &'static BuiltinFunction) -> Vec<Signature> {
        let mut all = Vec::new();
        function.overloads(&self.module.language, |overload| {
            let head = format!("{} {}", overload.result_label(), function.name);
            all.push(Signature {
                head,
                parameters: overload.parameter_labels().collect(),
                documentation: function.doc.trim().into(),
            });
        });
        all
    }

    /// For what the source doesn't declare: a swizzle or a built-in.
    pub fn hover(&self) -> Option<Hover> {
        let references = self
            .module
            .index
            .references
            .iter()
            .filter(|reference| reference.span.touches(self.offset));
        let mut built_ins = references
            .filter_map(|reference| self.built_in_hover(reference.definition, reference.span));
        self.expressions().find_map(|expr| self.swizzle_hover(expr)).or_else(|| built_ins.next())
    }

    fn built_in_hover(&self, named: Named, span: Span) -> Option<Hover> {
        let module = self.module;
        let variable = match named {
            Named::BuiltinFunction(function) if self.sources.text(span) == function.name => {
                return Some(self.function_hover(function, span));
            }
            Named::BuiltinVariable(variable) => variable,
            Named::Variable(id) => module.variables[id].builtin?,
            Named::Member(id, position) => {
                module.types[id].members.get(position as usize)?.builtin?
            }
            _ => return None,
        };
        let is_it = |expr: &&Expr| {
            expr.span.end == span.end
                && expr.span.contains(span)
                && !matches!(expr.kind, ExprKind::Convert(_))
        };
        let expr = self.expressions().rev().filter(is_it).min_by_key(|expr| expr.span.len());
        let code = match expr {
            Some(&Expr {
                kind: ExprKind::Constant { value, .. },
                ty: ty @ Type::Scalar(_),
                ..
            }) => {
                format!(
                    "const {} {} = {}",
                    module.type_name(ty),
                    variable.name,
                    module.numbers[value]
                )
            }
            Some(expr) => format!("{} {}", module.type_name(expr.ty), variable.name),
            None => variable.name.into(),
        };
        (self.sources.text(span) == variable.name).then(|| Hover {
            span,
            code,
            text: variable.doc.trim().into(),
        })
    }

    fn function_hover(&self, function: &'static BuiltinFunction, span: Span) -> Hover {
        let called = self.expressions().find_map(|expr| match expr.kind {
            ExprKind::Builtin { overload, .. } if expr.span.start == span.start => {
                Some(self.module.overloads[overload].to_string())
            }
            _ => None,
        });
        let others = self
            .overloads(function)
            .into_iter()
            .map(|overload| overload.to_string())
            .filter(|other| Some(other) != called.as_ref());
        let mut lines: Vec<_> = called.iter().cloned().chain(others).collect();
        if lines.len() > MOST_OVERLOADS + 1 {
            let more = lines.drain(MOST_OVERLOADS..).count();
            lines.push(format!("// and {more} more"));
        }
        Hover { span, code: lines.join("\n"), text: function.doc.trim().into() }
    }

    fn swizzle_hover(&self, expr: &Expr) -> Option<Hover> {
        let ExprKind::Swizzle { base, selector } = expr.kind else { return None };
        let (swizzle, source) = (selector.swizzle, self.module.expressions[base].ty);
        let span = Span::new(expr.span.end.checked_sub(swizzle.width().into())?, expr.span.end);
        (span.touches(self.offset) && self.sources.text(span) == selector.to_string())
            .then_some(())?;
        let lanes: Vec<_> = swizzle
            .lanes()
            .map(|lane| format!("{lane} (`{}`)", selector.set.letter(lane)))
            .collect();
        let moved = swizzle.lanes().zip(0..).filter(|(lane, position)| lane != position).count();
        let cost = match source.scalar()?.bits() {
            _ if swizzle.is_identity(source.width()?) => "It changes nothing, and is free.".into(),
            64 if moved > 0 && swizzle.width() > 1 => {
                format!("It moves {moved} lanes of 64 bits, which can cost moves and registers.")
            }
            _ => "It is free on a GPU.".into(),
        };
        let text = format!(
            "Picks lanes {} of a `{}`. {cost}",
            lanes.join(", "),
            self.module.type_name(source)
        );
        Some(Hover { span, code: format!("{} .{selector}", self.module.type_name(expr.ty)), text })
    }

    /// The type of the postfix expression that `text`, which starts where the file does, ends with.
    fn type_before(&self, text: &str) -> Option<Type> {
        let end = self.text.start + text.len() as u32;
        let values = || {
            self.expressions()
                .rev()
                .filter(|expr| !matches!(expr.kind, ExprKind::Convert(_) | ExprKind::Error))
        };
        let bracketed = text.strip_suffix(')').and_then(open_parenthesis).map(|(open, _)| open);
        let inside = bracketed.filter(|&open| {
            let (rest, word) = split_last_word(text[..open].trim_end());
            word == "return" || word.is_empty() && !rest.ends_with(']')
        });
        let found = match inside.map(|open| Span::new(self.text.start + open as u32 + 1, end - 1)) {
            Some(inside) => values()
                .filter(|expr| inside.contains(expr.span))
                .min_by_key(|expr| inside.len() - expr.span.len()),
            None => values().filter(|expr| expr.span.end == end).min_by_key(|expr| expr.span.len()),
        };
        found.map(|expr| expr.ty)
    }

    /// The only words that fit here, after a dot or `#extension` or inside `layout(…)`.
    pub fn choices(&self) -> Option<Vec<Completion>> {
        let (language, rest) = (&self.module.language, split_last_word(self.before()).0.trim_end());
        let keyword = |name| Completion::new(name, NameKind::Keyword, "");
        let directive =
            rest.strip_suffix("extension").is_some_and(|it| it.trim_end().ends_with('#'));
        let list =
            open_parenthesis(rest).map(|(open, _)| split_last_word(rest[..open].trim_end()).1);
        if directive {
            let open = Extension::all().filter(|it| it.exists_in(language));
            Some(open.map(|it| keyword(it.name())).collect())
        } else if list == Some("layout") && rest.ends_with(['(', ',']) {
            Some(swizzle_glsl::layout_names(language).map(keyword).collect())
        } else {
            self.members()
        }
    }

    /// What can follow the dot before the cursor.
    fn members(&self) -> Option<Vec<Completion>> {
        let (rest, typed) = split_last_word(self.before());
        let (module, operand) = (self.module, rest.trim_end().strip_suffix('.')?.trim_end());
        let is_number =
            split_last_word(operand).1.starts_with(|first: char| first.is_ascii_digit());
        Some(match self.type_before(operand).filter(|_| !is_number) {
            Some(Type::Struct(id) | Type::Reference(id)) => {
                let members = module.types[id].members.iter();
                members
                    .map(|member| {
                        Completion::new(
                            &module.names[member.name],
                            NameKind::Field,
                            module.type_name(member.ty),
                        )
                    })
                    .collect()
            }
            Some(Type::Array(_) | Type::Shaped(..)) => {
                vec![Completion::new("length", NameKind::Function, "int length()")]
            }
            Some(Type::Vector(scalar, width)) => SwizzleRules::GLSL
                .continuations(typed, width)
                .map(|letters| {
                    Completion::new(
                        &*letters,
                        NameKind::Swizzle,
                        module.type_name(Type::with_width(scalar, letters.len() as u8)),
                    )
                })
                .collect(),
            _ => Vec::new(),
        })
    }

    /// The signatures of the innermost call around the cursor.
    pub fn call(&self) -> Option<Call> {
        let mut text = self.before();
        loop {
            let (open, parameter) = open_parenthesis(text)?;
            text = &text[..open];
            let name = split_last_word(text.trim_end()).1;
            let own = self
                .module
                .functions
                .iter()
                .filter(|(_, function)| &self.module.names[function.name] == name);
            let mut signatures: Vec<_> =
                own.map(|(id, _)| names::signature(self.module, id)).collect();
            signatures.extend(
                builtins::function(name)
                    .map(|function| self.overloads(function))
                    .unwrap_or_default(),
            );
            if !signatures.is_empty() {
                return Some(Call { signatures, parameter, ..Call::default() });
            }
        }
    }
}
