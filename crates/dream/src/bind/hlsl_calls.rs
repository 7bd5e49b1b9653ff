//! The few changes that a body in HLSL needs before it goes into a `Custom` node.

use std::ops::Range;
use std::sync::Arc;

use swizzle_core::Span;

use super::Binder;
use super::custom::lifted_input;
use super::scope::Meaning;
use crate::codes::*;
use crate::syntax::hlsl::{Piece, Pieces};
use crate::syntax::tree::*;
use crate::types::{Type, hlsl_spelling};

/// The variable through which a node's own body calls the functions that are embedded in it.
pub const WRAPPER: &str = "__ds_wrapper";

#[derive(Default)]
pub struct Rewritten {
    pub text: String,
    /// The `#include`s at its top, which go on the node.
    pub includes: Vec<Arc<str>>,
    pub callees: Vec<(FunctionId, Span)>,
    /// Whether it has a `return` outside any braces.
    pub returns: bool,
}

struct Rewriter<'a> {
    function: &'a Function,
    pieces: Pieces<'a>,
    span: Span,
    /// Bytes of the body, and what takes their place.
    edits: Vec<(Range<usize>, String)>,
    result: Rewritten,
}

impl Rewriter<'_> {
    fn span_of(&self, pieces: Range<usize>) -> Span {
        let bytes = self.pieces.bytes(pieces);
        self.span.slice(bytes.start, bytes.len())
    }

    fn replace(&mut self, pieces: Range<usize>, text: impl Into<String>) {
        self.edits.push((self.pieces.bytes(pieces), text.into()));
    }

    fn finish(mut self) -> Rewritten {
        self.edits.sort_by_key(|(range, _)| {
            (range.start, !range.is_empty(), std::cmp::Reverse(range.end))
        });
        let (body, mut done) = (self.pieces.text, 0);
        for (range, text) in &self.edits {
            if range.start >= done {
                self.result.text.extend([&body[done..range.start], text]);
                done = range.end;
            }
        }
        self.result.text =
            (self.result.text + &body[done..]).replace("\r\n", "\n").replace('\r', "\n");
        self.result
    }
}

impl<'a> Binder<'a> {
    pub(super) fn rewrite(&mut self, id: FunctionId) -> Rewritten {
        let function = &self.tree.functions[id];
        let Body::Hlsl(body) = &function.body else { return Rewritten::default() };
        let pieces = Pieces::new(self.sources.text(body.span));
        let mut rewriter = Rewriter {
            function,
            pieces,
            span: body.span,
            edits: Vec::new(),
            result: Rewritten::default(),
        };
        let first = self.hoist_includes(&mut rewriter);
        for (position, &call) in body.lifted.iter().enumerate() {
            let (start, span) =
                ((self.span(call).start - body.span.start) as usize, self.span(call));
            rewriter.edits.push((
                start..start + span.len(),
                lifted_input(self.text(function.name.symbol), position),
            ));
        }
        let mut next = first;
        while next < rewriter.pieces.all.len() {
            next = if rewriter.pieces.is_word(next) {
                self.rewrite_word(&mut rewriter, id, next)
            } else {
                next + 1
            };
        }
        self.check_returns(&mut rewriter, first);
        rewriter.finish()
    }

    /// Gives the position of the first piece after the includes.
    fn hoist_includes(&mut self, rewriter: &mut Rewriter) -> usize {
        let mut position = 0;
        while let Some((Piece::Directive, _)) = rewriter.pieces.all.get(position) {
            let rest = rewriter.pieces.get(position)[1..].trim_start().strip_prefix("include");
            let path = rest.and_then(|rest| {
                rest.trim_start().strip_prefix(['"', '<'])?.split_once(['"', '>'])
            });
            let Some((path, _)) = path else { break };
            if path.is_empty() {
                self.report(
                    DSH6258.at(
                        rewriter.span_of(position..position + 1),
                        "this `#include` has no path",
                    ),
                );
            }
            rewriter.result.includes.push(path.into());
            rewriter.replace(position..position + 1, "");
            position += 1;
        }
        position
    }

    fn check_returns(&mut self, rewriter: &mut Rewriter, first: usize) {
        let (function, pieces) = (rewriter.function, &rewriter.pieces);
        let (all, has_result) = (first..pieces.all.len(), function.result.is_some());
        let is_return = |position: &usize| pieces.get(*position) == "return";
        for bare in
            all.clone().filter(is_return).filter(|&position| pieces.get(position + 1) == ";")
        {
            let span = rewriter.span_of(bare..bare + 2);
            self.report(match has_result {
                true => DSH6308.at(span, "this `return` needs a value"),
                false => DSH6256
                    .at(span, "a `Custom` node always returns a value, so it can't hold `return;`"),
            });
        }
        let is_expression = has_result
            && !all.is_empty()
            && all.clone().all(|at| !matches!(pieces.get(at), ";" | "{" | "return"));
        if has_result && !is_expression && !all.clone().any(|at| is_return(&at)) {
            self.report(
                DSH6257
                    .at(function.name.span, "this function never returns a value, so it gives 0"),
            );
        }
        let returns = is_expression || pieces.outermost(all.clone()).any(|at| is_return(&at));
        if is_expression {
            let bytes = pieces.bytes(all);
            rewriter.edits.extend([
                (bytes.start..bytes.start, "return ".into()),
                (bytes.end..bytes.end, ";".into()),
            ]);
        }
        rewriter.result.returns = returns;
    }

    /// Rewrites the name that starts at `start`, and gives the position after it.
    fn rewrite_word(&mut self, rewriter: &mut Rewriter<'a>, id: FunctionId, start: usize) -> usize {
        let (pieces, is_legacy) = (&rewriter.pieces, rewriter.function.dialect == Dialect::Legacy);
        let (mut name, mut end) = (std::borrow::Cow::from(pieces.get(start)), start + 1);
        while is_legacy
            && pieces.get(end) == ":"
            && pieces.get(end + 1) == ":"
            && pieces.is_word(end + 2)
        {
            name.to_mut().extend(["_", pieces.get(end + 2)]);
            end += 3;
        }
        let (is_member, is_call) = (pieces.before(start) == ".", pieces.get(end) == "(");
        let callee = self
            .tree
            .names
            .get(&name)
            .filter(|_| is_call && !is_member)
            .and_then(|symbol| self.items[symbol.index()]);
        if let Some(item @ Item::Function(callee)) = callee {
            self.index_use(rewriter.span_of(end - 1..end), Meaning::Item(item));
            self.rewrite_call(rewriter, callee, start..end);
        } else if let Some(hlsl) = (is_legacy && !is_member && name.len() <= 5)
            .then(|| hlsl_spelling(&name.to_ascii_lowercase()))
            .flatten()
        {
            rewriter.replace(start..end, hlsl);
        } else if end > start + 1 {
            rewriter.replace(start..end, name);
        } else if !is_member {
            self.rewrite_parameter(rewriter, id, start);
        }
        end
    }

    /// `Tex.Sample(uv)` on a texture parameter is the engine's `Texture2DSample(Tex, TexSampler, uv)`.
    fn rewrite_parameter(
        &mut self,
        rewriter: &mut Rewriter,
        id: FunctionId,
        at: usize,
    ) -> Option<()> {
        let (pieces, name) = (&rewriter.pieces, rewriter.pieces.get(at));
        let symbol = self.tree.names.get(name)?;
        let position =
            rewriter.function.parameters.iter().position(|p| p.variable.name.symbol == symbol)?;
        self.index_reference(
            rewriter.span_of(at..at + 1),
            rewriter.function.parameters[position].variable.name.span,
        );
        let ty = self.function_types[id.index()].parameters[position];
        let method = super::textures::method(pieces.get(at + 2))
            .filter(|_| matches!(ty, Type::Texture(_)) && pieces.get(at + 1) == ".")?;
        let lacks_sampler = pieces.arguments(at + 3)?.len() == 1 + method.pins.len();
        lacks_sampler.then(|| {
            rewriter.replace(
                at..at + 4,
                format!("{}{}({name}, {name}Sampler, ", ty.name(), method.name),
            )
        })
    }

    fn rewrite_call(
        &mut self,
        rewriter: &mut Rewriter<'a>,
        id: FunctionId,
        name: Range<usize>,
    ) -> Option<()> {
        let (callee, span) = (&self.tree.functions[id], rewriter.span_of(name.clone()));
        let (text, pieces) = (self.text(callee.name.symbol), &rewriter.pieces);
        match &callee.body {
            Body::Hlsl(_)
                if rewriter.function.directives.value("custom") == Some("selfcontained") =>
            {
                return self.refuse(
                    DSH6264.at(
                        span,
                        format!("`{text}` is not embedded in a `selfcontained` function"),
                    ),
                );
            }
            Body::Hlsl(body) if body.lifted.is_empty() => {}
            Body::Hlsl(_) => {
                return self.refuse(
                    DSH6327
                        .at(span, format!("`{text}` has `UE.` calls, so only a graph can call it")),
                );
            }
            _ => {
                return self.refuse(
                    DSH6261.at(
                        span,
                        format!("`{text}` is not written in HLSL, so HLSL can't call it"),
                    ),
                );
            }
        }
        let (mut arguments, closer) = (pieces.arguments(name.end)?, pieces.closer(name.end)?);
        let is_statement =
            matches!(pieces.before(name.start), "" | ";" | "{" | "}" | ")" | ":" | "else" | "do")
                || pieces.before(name.start).starts_with('#');
        // A 1.x statement passes a variable for what the member function returns.
        let (count, returned) = (callee.parameters.len(), self.returned_parameter(id, true));
        let receiver = match returned {
            Some(position) if arguments.len() == count => Some(position),
            None if callee.dialect == Dialect::Legacy && arguments.len() == count + 1 => {
                Some(count)
            }
            _ => None,
        };
        let passed = count - usize::from(returned.is_some());
        if arguments.len() - usize::from(receiver.is_some()) != passed {
            return self.refuse(
                DSH6265
                    .at(span, format!("`{text}` takes {count} arguments, not {}", arguments.len())),
            );
        }
        if callee.result.is_none()
            && returned.is_none()
            && !(is_statement && pieces.get(closer + 1) == ";")
        {
            return self.refuse(DSH6266.at(span, format!("`{text}` returns nothing")));
        }
        let mut call = format!("{WRAPPER}.DreamShaderFn_{text}");
        if let Some(position) = receiver {
            let argument = arguments.remove(position);
            call = format!("{} = {call}", &pieces.text[pieces.bytes(argument.clone())]);
            if !is_statement {
                call.insert(0, '(');
                rewriter.replace(closer..closer + 1, "))");
            }
            let comma = usize::from(!arguments.is_empty());
            rewriter.replace(
                if position == 0 {
                    argument.start..argument.end + comma
                } else {
                    argument.start - 1..argument.end
                },
                "",
            );
        }
        rewriter.replace(name, call);
        rewriter.result.callees.push((id, span));
        self.pass_samplers(rewriter, id, &arguments)
    }

    /// A texture goes with the sampler that is named after it.
    fn pass_samplers(
        &mut self,
        rewriter: &mut Rewriter,
        id: FunctionId,
        arguments: &[Range<usize>],
    ) -> Option<()> {
        let (ty, returned) =
            (self.function_types[id.index()].clone(), self.returned_parameter(id, true));
        let types =
            ty.parameters.iter().enumerate().filter(|(position, _)| Some(*position) != returned);
        for (_, argument) in
            types.zip(arguments).filter(|((_, ty), _)| matches!(ty, Type::Texture(_)))
        {
            if argument.len() != 1 {
                return self.refuse(DSH6263.at(
                    rewriter.span_of(argument.clone()),
                    "a texture is passed by its plain name",
                ));
            }
            let name = rewriter.pieces.get(argument.start);
            rewriter.replace(argument.clone(), format!("{name}, {name}Sampler"));
        }
        Some(())
    }
}
