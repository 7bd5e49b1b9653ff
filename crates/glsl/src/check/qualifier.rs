//! Qualifiers: how they combine, and which declarations take which.

use swizzle_core::Span;

use super::Checker;
use crate::ast::{Name, Qualifier, QualifierKind};
use crate::keyword::Keyword;
use crate::language::Extension::*;
use crate::language::feature;
use crate::{
    Direction, Flags, Gate, Holds, IntrinsicId, IntrinsicKind, LayoutKey, Qualifiers, Stage,
    Stages, Storage, Type, codes,
};

const GLOBAL_IN_OUT: Gate = feature::V130.or(&[
    ARB_explicit_attrib_location,
    ARB_separate_shader_objects,
    ARB_fragment_coord_conventions,
    ARB_conservative_depth,
]);

/// The qualifiers of one declaration, gathered.
#[derive(Default)]
pub(super) struct Written<'a> {
    pub list: &'a [Qualifier],
    /// `in`, `uniform`, `attribute` and their like, but not `const`.
    pub storage: Option<Keyword>,
    pub qualifiers: Qualifiers,
    pub subroutine: Option<&'a [Name]>,
    pub instruction: Option<IntrinsicId>,
}

/// What is being declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Variable,
    Block,
    /// Of a block.
    Member,
    /// Of a struct.
    Field,
    /// `layout(…) in;`
    Default,
    /// Of a function.
    Result,
}

impl Written<'_> {
    pub fn span_of(&self, keyword: Keyword) -> Span {
        let found = self
            .list
            .iter()
            .find(|it| matches!(it.kind, QualifierKind::Word(word) if word == keyword));
        found.or(self.list.first()).map_or(Span::NONE, |it| it.span)
    }
}

fn flag_of(keyword: Keyword) -> Flags {
    if let Keyword::Flag(bit) = keyword {
        Flags::from_bits_retain(1 << bit)
    } else {
        Flags::empty()
    }
}

/// The place of a qualifier in the order that older versions demand; `None` if it is free.
fn rank(kind: &QualifierKind) -> Option<u8> {
    let QualifierKind::Word(keyword) = *kind else { return None };
    Some(match (keyword, flag_of(keyword)) {
        (_, Flags::PRECISE) => 0,
        (_, Flags::INVARIANT) => 1,
        (Keyword::Precision(_), _) => 6,
        (Keyword::Flag(_), flag) if Flags::INTERPOLATION.contains(flag) => 2,
        (Keyword::Flag(_), flag) if Flags::AUXILIARY.contains(flag) => 3,
        (_, Flags::CONST) => 4,
        (Keyword::Flag(_), _) => return None,
        _ => 5,
    })
}

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn qualifiers(&mut self, list: &'a [Qualifier]) -> Written<'a> {
        let mut written = Written { list, ..Written::default() };
        for qualifier in list {
            match &qualifier.kind {
                QualifierKind::Word(keyword) => {
                    self.add_word(&mut written, *keyword, qualifier.span)
                }
                QualifierKind::Layout(items) => {
                    self.add_layout(&mut written.qualifiers.layout, items)
                }
                QualifierKind::Subroutine(_) if written.subroutine.is_some() => self.add(
                    codes::CONFLICTING_QUALIFIERS.at(qualifier.span, "`subroutine` is given twice"),
                ),
                QualifierKind::Subroutine(types) => written.subroutine = Some(types),
                QualifierKind::Intrinsic(intrinsic) => self.add_intrinsic(&mut written, intrinsic),
            }
        }
        if list.len() > 1 && !self.allows(&feature::FREE_QUALIFIERS) {
            self.check_order(list);
        }
        let Qualifiers { flags, layout, .. } = &mut written.qualifiers;
        if let Some(Keyword::Heap(heap)) = written.storage {
            layout.set(crate::LayoutItem::implied(LayoutKey::Heap(heap), 0));
        }
        flags.set(
            Flags::PASSTHROUGH,
            layout.has(LayoutKey::Decoration(spirv::Decoration::PassthroughNV)),
        );
        self.unit.has_writeonly |= flags.contains(Flags::WRITEONLY);
        self.module.uses_vulkan_memory_model |=
            flags.intersects((Flags::SCOPED - Flags::SHADER_CALL_COHERENT) | Flags::NONPRIVATE);
        written
    }

    pub(super) fn add_word(&mut self, written: &mut Written, keyword: Keyword, span: Span) {
        let rival = match keyword {
            Keyword::Precision(precision) => {
                written.qualifiers.precision.replace(precision).map(Keyword::Precision)
            }
            Keyword::Flag(_) => {
                let flag = flag_of(keyword);
                let group = [Flags::INTERPOLATION, Flags::AUXILIARY, Flags::ANY_COHERENT]
                    .into_iter()
                    .find(|group| group.contains(flag))
                    .unwrap_or(flag);
                let rival = (written.qualifiers.flags & group).iter().next();
                written.qualifiers.flags |= flag;
                rival.map(crate::keyword::flag)
            }
            _ => match (written.storage.replace(keyword), keyword) {
                (Some(Keyword::Direction(Direction::In)), Keyword::Direction(Direction::Out))
                | (Some(Keyword::Direction(Direction::Out)), Keyword::Direction(Direction::In))
                    if self.allows(&feature::FREE_QUALIFIERS) =>
                {
                    written.storage = Some(Keyword::Direction(Direction::InOut));
                    None
                }
                (rival, _) => rival,
            },
        };
        match rival {
            Some(rival) if rival == keyword => self.add(
                codes::CONFLICTING_QUALIFIERS
                    .at(span, format!("`{}` is given twice", keyword.text())),
            ),
            Some(rival) => self.add(
                codes::CONFLICTING_QUALIFIERS
                    .at(span, format!("`{}` cannot go with `{}`", keyword.text(), rival.text())),
            ),
            None => {}
        }
    }

    fn check_order(&mut self, list: &[Qualifier]) {
        let (mut highest, mut has_layout) = (0, false);
        for qualifier in list {
            let is_late = match qualifier.kind {
                QualifierKind::Layout(_) => std::mem::replace(&mut has_layout, true) || highest > 2,
                _ => rank(&qualifier.kind)
                    .is_some_and(|rank| std::mem::replace(&mut highest, rank) > rank),
            };
            if is_late {
                let diagnostic = codes::QUALIFIER_ORDER.at(
                    qualifier.span,
                    format!("in {}, this qualifier stands too late", self.language.version),
                );
                return self.add(diagnostic.note("the order is `invariant`, interpolation, one `layout`, `centroid`, `const`, storage, precision"));
            }
        }
    }

    /// Where a global that is declared with `written` lives.
    pub(super) fn global_storage(&mut self, written: &Written) -> Storage {
        let Some(keyword) = written.storage else { return Storage::Private };
        let span = written.span_of(keyword);
        let storage = match keyword {
            Keyword::Storage(storage) => storage,
            Keyword::Heap(_) => Storage::Uniform,
            Keyword::Intrinsic(_) => Storage::Intrinsic,
            Keyword::Attribute | Keyword::Varying => return self.old_storage(written, keyword),
            Keyword::Direction(Direction::In) => Storage::Input,
            Keyword::Direction(Direction::Out) => Storage::Output,
            _ => {
                self.add(codes::MISPLACED_QUALIFIER.at(span, "only a parameter can be `inout`"));
                return Storage::Private;
            }
        };
        let stages = match storage {
            Storage::Input | Storage::Output => {
                self.require(
                    &GLOBAL_IN_OUT,
                    span,
                    &format!("`{}` outside a parameter list", keyword.text()),
                );
                Stages::all()
            }
            Storage::Shared => Stages::WORKGROUP,
            Storage::TaskPayload => Stages::TASK | Stages::MESH,
            Storage::RayPayload | Storage::HitObjectAttribute | Storage::HitObjectAttributeNv => {
                Stages::TRACING
            }
            Storage::IncomingRayPayload => Stages::HIT | Stages::MISS,
            Storage::HitAttribute => Stages::RAY_GEOMETRY,
            Storage::CallableData => Stages::TRACING | Stages::CALLABLE,
            Storage::IncomingCallableData => Stages::CALLABLE,
            _ => Stages::all(),
        };
        let gate = Gate::ALWAYS.only(stages);
        if !self.allows(&gate) {
            let mut refusal = gate.refuse(&self.language, span, &format!("`{}`", keyword.text()));
            if storage == Storage::RayPayload && self.language.is_stage(Stages::ANY_HIT) {
                refusal = self.language.overlooked(refusal.code).at(span, refusal.message);
            }
            self.add(refusal);
        }
        storage
    }

    /// Where an `attribute` or a `varying` lives. Neither takes what came with `in` and `out`.
    fn old_storage(&mut self, written: &Written, keyword: Keyword) -> Storage {
        let has_layout = !written.qualifiers.layout.items().is_empty()
            && !self.allows(&feature::VARYING_LOCATIONS);
        if has_layout || written.qualifiers.flags.intersects(Flags::INTERPOLATION) {
            let message = format!(
                "`{}` takes no layout or interpolation; write `in` or `out`",
                keyword.text()
            );
            self.add(
                self.language
                    .strict(&codes::CONFLICTING_QUALIFIERS)
                    .at(written.span_of(keyword), message),
            );
        }
        if keyword == Keyword::Varying && self.language.stage != Some(Stage::Fragment) {
            Storage::Output
        } else {
            Storage::Input
        }
    }

    /// Reports each qualifier that a `form` of `storage` and `ty` can't have.
    #[inline]
    pub(super) fn check_qualifiers(
        &mut self,
        written: &Written,
        storage: Storage,
        form: Form,
        ty: Type,
    ) {
        for qualifier in written.list {
            let (word, rule) = match qualifier.kind {
                QualifierKind::Word(keyword @ Keyword::Flag(_)) => {
                    (keyword, self.flag_rule(flag_of(keyword), storage, form, ty))
                }
                QualifierKind::Word(keyword @ Keyword::Precision(_)) => {
                    (keyword, matches!(form, Form::Block | Form::Default).then_some("values"))
                }
                QualifierKind::Word(keyword) => (keyword, storage_rule(keyword, storage, form)),
                QualifierKind::Subroutine(_) => {
                    let is_fit = form == Form::Result
                        || (storage == Storage::Uniform && form == Form::Variable);
                    (Keyword::Subroutine, (!is_fit).then_some("functions and uniforms"))
                }
                QualifierKind::Intrinsic(ref intrinsic) => {
                    let rule = match intrinsic.kind {
                        IntrinsicKind::Instruction => (form != Form::Result).then_some("functions"),
                        IntrinsicKind::ExecutionMode | IntrinsicKind::ExecutionModeId => {
                            (form != Form::Default).then_some("a declaration of its own")
                        }
                        IntrinsicKind::StorageClass => {
                            (storage != Storage::Intrinsic).then_some("globals")
                        }
                        _ => None,
                    };
                    (Keyword::Intrinsic(intrinsic.kind), rule)
                }
                QualifierKind::Layout(_) => continue,
            };
            if let Some(rule) = rule {
                let code = if is_without_effect(word, storage, form) {
                    self.language.strict(&codes::MISPLACED_QUALIFIER)
                } else {
                    &codes::MISPLACED_QUALIFIER
                };
                self.add(code.at(qualifier.span, format!("`{}` is only for {rule}", word.text())));
            }
        }
        for &item in written.qualifiers.layout.items() {
            self.check_layout_place(item, storage, form);
        }
    }

    /// What `flag` is for, if it is not for this.
    pub(super) fn flag_rule(
        &self,
        flag: Flags,
        storage: Storage,
        form: Form,
        ty: Type,
    ) -> Option<&'static str> {
        let may_be = |stages: Stages| self.language.stage.is_none_or(|stage| stages.has(stage));
        let is_value = matches!(form, Form::Variable | Form::Member);
        let is_grouped = is_value || form == Form::Block;
        let (is_input, is_output) = (storage == Storage::Input, storage == Storage::Output);
        let is_between_stages =
            (is_input && may_be(!Stages::VERTEX)) || (is_output && may_be(!Stages::FRAGMENT));
        let is_own = matches!(
            storage,
            Storage::Local | Storage::Private | Storage::Const | Storage::Parameter(Direction::In)
        );
        let (is_fit, rule) = match flag {
            Flags::CONST => (
                is_own && form == Form::Variable,
                "variables without a storage qualifier, and `in` parameters",
            ),
            Flags::INVARIANT => (
                is_value
                    && (is_output
                        || (is_between_stages && !self.language.at_least(feature::NEVER, 300))),
                "what a shader outputs",
            ),
            Flags::PRECISE => {
                (is_value || form == Form::Result, "variables and the results of functions")
            }
            Flags::PATCH => (
                is_grouped
                    && ((is_output && may_be(Stages::TESS_CONTROL))
                        || (is_input && may_be(Stages::TESS_EVALUATION))),
                "the outputs of tessellation control and the inputs of tessellation evaluation",
            ),
            Flags::PER_PRIMITIVE => (
                is_grouped
                    && ((is_output && may_be(Stages::MESH))
                        || (is_input && may_be(Stages::FRAGMENT))),
                "mesh outputs and fragment inputs",
            ),
            Flags::PER_VERTEX | Flags::EXPLICIT_INTERPOLATION => {
                (is_grouped && is_input, "fragment inputs")
            }
            Flags::PER_VIEW => (is_grouped && (is_output || is_input), "mesh outputs"),
            Flags::PER_TASK => (
                is_grouped
                    && ((is_output && may_be(Stages::TASK)) || (is_input && may_be(Stages::MESH))),
                "task outputs and mesh inputs",
            ),
            Flags::BY_REFERENCE | Flags::LITERAL => {
                (matches!(storage, Storage::Parameter(_)), "parameters")
            }
            Flags::NONPRIVATE | Flags::NONTEMPORAL if storage == Storage::Uniform => return None,
            _ if Flags::ACCESS.contains(flag)
                && storage == Storage::Shared
                && self.language.target.is_vulkan() =>
            {
                return None;
            }
            Flags::NONUNIFORM => (
                is_own || is_input || matches!(storage, Storage::Parameter(_)),
                "inputs, parameters and variables without a storage qualifier",
            ),
            _ if Flags::MEMORY.contains(flag) => {
                let holds = self.module.types.holds(ty);
                (
                    storage == Storage::Buffer
                        || (!holds.contains(Holds::STRUCT)
                            && holds.intersects(
                                Holds::STORAGE_IMAGE | Holds::REFERENCE | Holds::ERROR,
                            )),
                    "images and buffers",
                )
            }
            _ => (is_value && is_between_stages, "variables that pass from one stage to the next"),
        };
        (!is_fit).then_some(rule)
    }
}

/// Whether glslang lets a misplaced `word` stand here, where it can't be taken to mean anything.
fn is_without_effect(word: Keyword, storage: Storage, form: Form) -> bool {
    let is_own = matches!(storage, Storage::Local | Storage::Parameter(_)) && form != Form::Field;
    match flag_of(word) {
        Flags::PRECISE | Flags::SMOOTH => true,
        Flags::VOLATILE if matches!(storage, Storage::Private | Storage::Const) => true,
        flag if flag.intersects(Flags::MEMORY) => {
            is_own || (storage == Storage::Uniform && form != Form::Variable)
        }
        flag if flag.intersects(Flags::INTERPOLATION | Flags::AUXILIARY) => form == Form::Result,
        _ => matches!(word, Keyword::Precision(_)) && form == Form::Block,
    }
}

/// What the storage qualifier `keyword` is for, if it is not for this.
fn storage_rule(keyword: Keyword, storage: Storage, form: Form) -> Option<&'static str> {
    match (keyword, storage, form) {
        (Keyword::Direction(_), Storage::Parameter(_), _) => None,
        (_, _, Form::Member) => (keyword.text() != storage.keyword())
            .then_some("the members of a block that has it too"),
        (Keyword::Direction(_), Storage::Local, _) => {
            Some("parameters, and declarations outside functions")
        }
        (_, Storage::Local | Storage::Parameter(_), _) => {
            Some("variables and blocks outside functions")
        }
        (Keyword::Heap(_), _, Form::Variable | Form::Default) => Some("blocks"),
        (Keyword::Attribute | Keyword::Varying, _, Form::Block | Form::Default) => {
            Some("variables")
        }
        _ => None,
    }
}
