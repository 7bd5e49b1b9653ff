//! The rules that need the whole shader.

use spirv::BuiltIn;
use swizzle_core::Span;

use super::Checker;
use crate::language::feature;
use crate::{
    FunctionId, LayoutKey, Pragmas, Stage, Stages, Storage, Type, Usage, Variable, builtins, codes,
    locations,
};

/// The built-in colour outputs that may be written together.
const BLENDING_PAIRS: [[&str; 2]; 2] =
    [["gl_FragColor", "gl_SecondaryFragColorEXT"], ["gl_FragData", "gl_SecondaryFragDataEXT"]];

impl Checker<'_> {
    pub(super) fn finish(&mut self) {
        self.check_stage_exists();
        self.module.uses_vulkan_memory_model |=
            self.record.pragmas.contains(Pragmas::USE_VULKAN_MEMORY_MODEL);
        self.complete_stage_layout();
        self.finish_gathering();
        self.module.types.settle_sizes();
        if self.language.is_stage(Stages::WORKGROUP) {
            self.workgroup_size(Span::NONE);
        }
        self.check_recursion();
        self.finish_feedback();
        self.check_clipping();
        self.check_fragment_outputs();
        self.check_overlaps();
        self.check_shared_blocks();
        // A browser links what it compiles with nothing else.
        if (self.is_for_spirv() || self.language.target.is_webgl())
            && self.record.unknown.is_empty()
            && !self.report.has_errors()
        {
            self.check_complete();
        }
    }

    /// The `#extension` that brings the stage may stand after other declarations.
    fn check_stage_exists(&mut self) {
        let (language, first) = (self.module.language, self.unit.first_item);
        if let Some(stage) = language.stage
            && !first.is_none()
            && !language.allows(feature::stage(stage))
        {
            let subject = format!("{} shaders", stage.name());
            self.add(feature::stage(stage).refuse(&language, Span::at(first.start), &subject));
        }
    }

    /// Shared blocks lie on top of each other, so there is no room for other shared variables.
    fn check_shared_blocks(&mut self) {
        let find = |is_block: bool| {
            let mut shared = self.globals().filter(|it| it.storage == Storage::Shared);
            shared.find(|it| self.module.types.block(it.ty).is_some() == is_block)
        };
        if let (Some(block), Some(plain)) = (find(true), find(false)) {
            let message = "a shader with a `shared` block can have no other `shared` variable";
            self.add(codes::BAD_BLOCK.at(plain.span, message).label(block.span, "the block"));
        }
    }

    fn check_overlaps(&mut self) {
        // Desktop OpenGL lets attributes share a location, and judges colour outputs when it links.
        let excepted = match self.language.stage {
            _ if self.language.is_es()
                || self.language.target.is_vulkan()
                || self.is_for_spirv() =>
            {
                None
            }
            Some(Stage::Vertex) => Some(Storage::Input),
            Some(Stage::Fragment) => Some(Storage::Output),
            _ => None,
        };
        for storage in
            [Storage::Input, Storage::Output].into_iter().filter(|&it| Some(it) != excepted)
        {
            for diagnostic in locations::overlaps(self.module, storage) {
                self.add(diagnostic);
            }
        }
    }

    /// Depth first with a stack of its own, since calls may chain to any length.
    fn check_recursion(&mut self) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Not,
            Open,
            Done,
        }
        let mut visits = vec![Visit::Not; self.module.functions.len()];
        let mut path: Vec<(FunctionId, usize)> = Vec::new();
        for root in self.module.functions.ids() {
            path.extend((visits[root.index()] == Visit::Not).then_some((root, 0)));
            while let Some((function, next)) = path.pop() {
                let call = self.module[function].callees.get(next).copied();
                visits[function.index()] = if call.is_some() { Visit::Open } else { Visit::Done };
                let Some((callee, span)) = call else { continue };
                path.push((function, next + 1));
                match visits[callee.index()] {
                    Visit::Not => path.push((callee, 0)),
                    Visit::Open => self.add(codes::RECURSION.at(
                        span,
                        format!(
                            "this makes `{}` call itself, and GLSL has no recursion",
                            self.name(self.module[callee].name)
                        ),
                    )),
                    Visit::Done => {}
                }
            }
        }
    }

    fn globals(&self) -> impl Iterator<Item = &Variable> {
        self.module.globals.iter().map(|it| &self.module[it.variable])
    }

    /// Where the built-in `name` is first named, for the messages here.
    fn first_use(&self, name: &str) -> Span {
        let mut expressions = self.module.expressions.ids();
        expressions
            .find(|&it| self.builtin_of(it).is_some_and(|row| row.name == name))
            .map_or(self.unit.first_item, |it| self.span(it))
    }

    fn check_clipping(&mut self) {
        let Some(block) = self
            .nameless_builtin_block(builtins::PerVertex::Vertex)
            .and_then(|it| self.module.types.block(self.module[it].ty))
        else {
            return;
        };
        let written =
            self.module[block].members.iter().filter(|it| it.usage.contains(Usage::WRITTEN));
        let distances = written.filter(|it| {
            it.builtin.is_some_and(|row| {
                matches!(row.spirv, Some(BuiltIn::ClipDistance | BuiltIn::CullDistance))
            })
        });
        let total: u32 = distances.filter_map(|it| self.module.types.length(it.ty)).sum();
        let most = self.limit("gl_MaxCombinedClipAndCullDistances");
        if total > most {
            self.add(self.language.strict(&codes::ARRAY_SIZE).at(
                self.first_use("gl_CullDistance"),
                format!(
                    "there are {total} clip and cull distances together, and at most {most} may be"
                ),
            ));
        }
    }

    fn check_fragment_outputs(&mut self) {
        if self.language.stage != Some(Stage::Fragment) {
            return;
        }
        let colours = || {
            self.globals().filter(|it| {
                it.storage == Storage::Output
                    && it.builtin.is_none_or(|row| row.spirv.is_none())
                    && !self.module.is_decorated(&it.qualifiers, spirv::Decoration::BuiltIn)
            })
        };
        // To a browser, reading a built-in colour is as good as writing it.
        let usage = if self.language.target.is_webgl() { Usage::NAMED } else { Usage::WRITTEN };
        let written: Vec<_> = colours().filter(|it| it.usage.contains(usage)).collect();
        let is_written =
            |name| written.iter().any(|it| it.builtin.is_some_and(|row| row.name == name));
        let is_blending_pair = written.len() == 2
            && BLENDING_PAIRS.iter().any(|pair| pair.iter().copied().all(is_written));
        let diagnostic = if written.len() > 1
            && !is_blending_pair
            && let Some(row) = written.iter().find_map(|it| it.builtin)
        {
            Some(codes::FRAGMENT_OUTPUTS.at(
                self.first_use(row.name),
                format!("a shader that uses `{}` can have no other colour output", row.name),
            ))
        } else {
            let unplaced = colours()
                .find(|it| it.builtin.is_none() && !it.qualifiers.layout.has(LayoutKey::Location));
            let unplaced = unplaced
                .filter(|_| self.language.at_least(feature::NEVER, 300) && colours().count() > 1)
                // The location may be written, with a value that is wrong or unknown.
                .filter(|_| self.module.expressions.as_slice().iter().all(|it| !it.ty.is_error()));
            unplaced.map(|it| {
                codes::MISSING_LAYOUT
                    .at(it.span, "in GLSL ES, each of several fragment outputs needs a `location`")
            })
        };
        if let Some(diagnostic) = diagnostic {
            self.add(diagnostic);
        }
    }

    /// What a shader needs to stand alone.
    fn check_complete(&mut self) {
        let Some(main) = self.module.main.filter(|&it| self.module[it].body.is_some()) else {
            if self.is_for_spirv() {
                self.add(codes::BAD_MAIN.at(self.unit.first_item, "this shader has no `main`"));
            }
            return;
        };
        let mut is_reached = vec![false; self.module.functions.len()];
        let mut open = std::mem::take(&mut self.unit.initializer_calls);
        open.push((main, Span::NONE));
        while let Some((id, span)) = open.pop() {
            if std::mem::replace(&mut is_reached[id.index()], true) {
                continue;
            }
            let function = &self.module[id];
            open.extend(&function.callees);
            if function.body.is_none() && function.instruction.is_none() {
                self.add(
                    codes::MISSING_BODY
                        .at(
                            span,
                            format!("`{}` is called, and has no body", self.name(function.name)),
                        )
                        .label(function.span, "declared here"),
                );
            }
        }
        for missing in self.module.missing_layouts() {
            self.add(missing);
        }
        let announced = self
            .module
            .types
            .structs()
            .find(|(_, it)| it.members.is_empty() && it.block.is_some())
            .map(|(id, _)| id);
        if let Some(id) = announced {
            self.add(self.language.strict(&codes::BAD_BLOCK).at(
                self.module[id].span,
                format!("`{}` is announced and never defined", self.type_name(Type::Struct(id))),
            ));
        }
    }
}
