//! Inputs and outputs: their types, interpolation, components and per-vertex arrays.

use swizzle_core::{Edit, ScalarKind, Span};

use super::Checker;
use crate::language::feature;
use crate::{
    ArraySize, Extension, Flags, Gate, Holds, LayoutItem, LayoutKey, Primitive, Qualifiers, Stage,
    Stages, Storage, Type, VariableId, Version, codes,
};

const DOUBLE_ATTRIBUTES: Gate = Gate::desktop(410).or(&[Extension::ARB_vertex_attrib_64bit]);

/// One input or output, or one member of a block of them.
struct Varying<'q> {
    storage: Storage,
    /// Without the dimension that counts vertices.
    ty: Type,
    qualifiers: &'q Qualifiers,
    span: Span,
    is_member: bool,
}

impl Checker<'_> {
    pub(super) fn check_varying(&mut self, id: VariableId) {
        let (storage, span) = (self.module[id].storage, self.module[id].span);
        let without = if storage == Storage::Input {
            Stages::WORKGROUP
        } else {
            Stages::COMPUTE | Stages::TASK
        } | Stages::RAY;
        let qualifiers = &self.module[id].qualifiers;
        // Neither passes through locations, so their rules don't apply.
        if qualifiers.flags.contains(Flags::PER_TASK)
            || self.module.is_decorated(qualifiers, spirv::Decoration::BuiltIn)
        {
            return;
        }
        if !self.require(
            &Gate::ALWAYS.only(!without),
            span,
            &format!("`{}` variables", storage.keyword()),
        ) {
            return;
        }
        if storage == Storage::Output {
            self.apply_output_defaults(id);
        }
        if self.module.is_per_vertex(id) {
            self.size_per_vertex(id);
        }
        let (ty, qualifiers) = (self.module.varying_type(id), self.module[id].qualifiers.clone());
        let Some(block) = self.module.types.block(ty) else {
            return self.check_varying_value(Varying {
                storage,
                ty,
                qualifiers: &qualifiers,
                span,
                is_member: false,
            });
        };
        if matches!(ty, Type::Array(_))
            && let Some(item) = self.module[block].members.iter().find_map(|it| {
                it.qualifiers.layout.item(LayoutKey::Location).filter(|it| !it.span.is_none())
            })
        {
            self.add(
                codes::MISPLACED_LAYOUT
                    .at(item.span, "in an array of blocks, only the block can have a `location`"),
            );
        }
        for member in self.module[block].members.clone().iter().filter(|it| it.builtin.is_none()) {
            self.check_varying_value(Varying {
                storage,
                ty: member.ty,
                qualifiers: &member.qualifiers,
                span: member.span,
                is_member: true,
            });
        }
    }

    fn check_varying_value(&mut self, varying: Varying) {
        let Varying { storage, ty, qualifiers, span, .. } = varying;
        if self.module.types.holds(ty).intersects(Holds::ERROR | Holds::OPAQUE) {
            return;
        }
        if let Some((role, what)) = self.forbidden_in_varying(&varying) {
            return self.add(codes::VARYING_TYPE.at(
                span,
                format!("in {}, {role} cannot be or hold {what}", self.language.version),
            ));
        }
        let is_interpolated = match (self.language.stage, storage) {
            (Some(Stage::Fragment), Storage::Input) => true,
            (Some(Stage::Vertex), Storage::Output) => self.language.version == Version::ES_300,
            _ => false,
        };
        let is_discrete = self
            .module
            .types
            .holds(ty)
            .intersects(Holds::INTEGER | Holds::BITS_64 | Holds::REFERENCE);
        if is_interpolated
            && is_discrete
            && !qualifiers.flags.intersects(
                Flags::FLAT
                    | Flags::PER_VERTEX
                    | Flags::PER_PRIMITIVE
                    | Flags::EXPLICIT_INTERPOLATION,
            )
        {
            let code = match varying.is_member {
                true => self.language.overlooked(&codes::FLAT_REQUIRED),
                false => &codes::FLAT_REQUIRED,
            };
            let diagnostic = code.at(
                span,
                format!("`{}` cannot be interpolated, so this must be `flat`", self.type_name(ty)),
            );
            let statement = self.module.globals.last().map(|it| it.site.statement).filter(|_| {
                !varying.is_member && !qualifiers.flags.intersects(Flags::INTERPOLATION)
            });
            self.add(match statement {
                Some(statement) => diagnostic
                    .suggest("add `flat`", [Edit::new(Span::at(statement.start), "flat ")]),
                None => diagnostic,
            });
        }
        self.check_slot(&varying);
    }

    /// The varying's role and what it has that the role does not allow.
    fn forbidden_in_varying(
        &self,
        &Varying { storage, ty, is_member, .. }: &Varying,
    ) -> Option<(&'static str, &'static str)> {
        let types = &self.module.types;
        let (holds, element, dimensions) =
            (types.holds(ty), types.innermost(ty), types.dimensions(ty).count());
        let is_es = self.language.is_es();
        let has = |what| holds.contains(what);
        let has_nested = |what| matches!(element, Type::Struct(id) if types[id].members.iter().any(|it| types.holds(it.ty).intersects(what)));
        let common = [
            (has(Holds::BOOL), "a `bool`"),
            (has(Holds::SHAPED), "a long vector"),
            (element.scalar().is_some_and(ScalarKind::is_compact_float), "a compact float"),
            (has(Holds::INTEGER) && !self.allows(&feature::V130), "an integer"),
        ];
        let (role, rules): (_, &[(bool, &str)]) = match (self.language.stage, storage) {
            (Some(Stage::Vertex), Storage::Input) => (
                "a vertex input",
                &[
                    (has(Holds::STRUCT), "a struct"),
                    (dimensions > 0 && !self.allows(&Gate::desktop(150)), "an array"),
                    (
                        element.scalar() == Some(ScalarKind::F64)
                            && !self.allows(&DOUBLE_ATTRIBUTES),
                        "a `double`",
                    ),
                ],
            ),
            (Some(Stage::Fragment), Storage::Output) => (
                "a fragment output",
                &[
                    (has(Holds::STRUCT), "a struct"),
                    (has(Holds::MATRIX), "a matrix"),
                    (has(Holds::BITS_64), "a 64-bit type"),
                    (is_es && dimensions > 1, "an array of arrays"),
                ],
            ),
            _ => (
                "a varying",
                &[
                    (has(Holds::STRUCT) && !self.allows(&feature::V150), "a struct"),
                    (is_es && !is_member && dimensions > 1, "an array of arrays"),
                    (
                        is_es && !is_member && dimensions > 0 && has(Holds::STRUCT),
                        "an array of structs",
                    ),
                    (
                        is_es && !is_member && has_nested(Holds::ARRAY | Holds::STRUCT),
                        "a struct with an array or a struct in it",
                    ),
                ],
            ),
        };
        common.iter().chain(rules).find(|rule| rule.0).map(|rule| (role, rule.1))
    }

    /// Checks `component` and `index`.
    fn check_slot(&mut self, &Varying { ty, qualifiers, .. }: &Varying) {
        let layout = &qualifiers.layout;
        if let Some(item) = layout.items().iter().find(|it| {
            matches!(
                it.key,
                LayoutKey::OriginUpperLeft
                    | LayoutKey::PixelCenterInteger
                    | LayoutKey::Depth(_)
                    | LayoutKey::Mode(_)
            )
        }) {
            self.add(
                codes::MISPLACED_LAYOUT.at(
                    item.span,
                    format!("`{}` is only for a built-in variable", item.key.name()),
                ),
            );
        }
        let is_part = |it: &&LayoutItem| matches!(it.key, LayoutKey::Component | LayoutKey::Index);
        for &item in layout.items().iter().filter(is_part) {
            if !layout.has(LayoutKey::Location) {
                return self.add(
                    codes::MISSING_LAYOUT
                        .at(item.span, format!("`{}` needs a `location`", item.key.name())),
                );
            } else if item.key == LayoutKey::Index {
                self.check_below(item, 1, 2);
                continue;
            }
            let element = self.module.types.innermost(ty);
            let words = element.scalar().map_or(1, |kind| kind.bytes().div_ceil(4));
            match element.width() {
                None => {
                    self.add(codes::MISPLACED_LAYOUT.at(
                        item.span,
                        "`component` is only for scalars, vectors and arrays of them",
                    ))
                }
                Some(_) if !item.value.is_multiple_of(words) => self.add(
                    codes::LAYOUT_VALUE.at(item.span, "a 64-bit value starts at component 0 or 2"),
                ),
                Some(width) => self.check_below(item, words * u32::from(width), 4),
            }
        }
    }

    /// What counts the elements of the per-vertex array `id`, and the count if it is known.
    fn per_vertex_count(&self, id: VariableId) -> (&'static str, Option<u32>) {
        let (variable, output) = (&self.module[id], &self.module.output_layout);
        let is_per_primitive = variable.qualifiers.flags.contains(Flags::PER_PRIMITIVE)
            || variable.builtin.is_some_and(|it| it.spirv.is_some());
        let vertices = |primitive| match primitive {
            Primitive::Points => 1,
            Primitive::Lines => 2,
            Primitive::LinesAdjacency => 4,
            Primitive::TrianglesAdjacency => 6,
            _ => 3,
        };
        match (self.language.stage, variable.storage) {
            (Some(Stage::Geometry), _) => {
                ("the input primitive", self.module.input_layout.primitive().map(vertices))
            }
            (Some(Stage::Fragment), _) => (
                "a triangle",
                Some(self.module.types.length(variable.ty).map_or(3, |count| count.min(3))),
            ),
            (Some(Stage::Mesh), _)
                if variable
                    .builtin
                    .is_some_and(|it| it.spirv == Some(spirv::BuiltIn::PrimitiveIndicesNV)) =>
            {
                let counts =
                    output.get(LayoutKey::MaxPrimitives).zip(output.primitive().map(vertices));
                (
                    "the output layout",
                    counts.map(|(primitives, each)| primitives.saturating_mul(each)),
                )
            }
            (Some(Stage::Mesh), _) if is_per_primitive => {
                ("`max_primitives`", output.get(LayoutKey::MaxPrimitives))
            }
            (Some(Stage::Mesh), _) => ("`max_vertices`", output.get(LayoutKey::MaxVertices)),
            (_, Storage::Output) => ("`vertices`", output.get(LayoutKey::Vertices)),
            _ => ("`gl_MaxPatchVertices`", Some(self.limit("gl_MaxPatchVertices"))),
        }
    }

    /// `ty` with a size for the dimension at `depth`, if that counts views and has none.
    #[inline]
    pub(super) fn sized_for_views(&mut self, ty: Type, flags: Flags, depth: usize) -> Type {
        let Some(array) =
            self.module.types.as_array(ty).filter(|_| flags.contains(Flags::PER_VIEW))
        else {
            return ty;
        };
        let (element, size) = match (depth, array.size) {
            (0, ArraySize::Implicit { .. }) => {
                (array.element, ArraySize::Fixed(self.limit("gl_MaxMeshViewCountNV").max(1)))
            }
            (0, _) => return ty,
            (_, size) => (self.sized_for_views(array.element, flags, depth - 1), size),
        };
        self.module.types.array(element, size)
    }

    /// Gives a per-vertex array the size that the layout demands, now or once that is known.
    pub(super) fn size_per_vertex(&mut self, id: VariableId) {
        let (ty, span) = (self.module[id].ty, self.module[id].span.or(self.unit.first_item));
        let Some(array) = self.module.types.as_array(ty) else {
            if !ty.is_error() {
                self.add(codes::VARYING_TYPE.at(
                    span,
                    format!(
                        "`{}` has a value for each vertex, so it must be an array",
                        self.variable_name(id)
                    ),
                ));
            }
            return;
        };
        let (source, count) = self.per_vertex_count(id);
        let mut earlier = self
            .unit
            .awaiting_size
            .iter()
            .filter(|&&it| it != id && self.per_vertex_count(it).0 == source);
        let wanted = count.map(|count| (source, count)).or_else(|| {
            Some((
                "an earlier array",
                earlier.find_map(|&it| self.module.types.length(self.module[it].ty))?,
            ))
        });
        match (array.size.count(), wanted) {
            (Some(given), Some((source, wanted))) if given != wanted => {
                self.add(codes::ARRAY_SIZE.at(
                    span,
                    format!(
                        "`{}` has {}, and {source} makes it {wanted}",
                        self.variable_name(id),
                        crate::count(given as usize, "element")
                    ),
                ));
            }
            _ if count.is_none() => self.unit.awaiting_size.push(id),
            (None, Some((_, count))) => {
                let sized = self.module.types.array(array.element, ArraySize::Fixed(count.max(1)));
                self.module.variables[id].ty = self.resized(ty, sized, span);
            }
            _ => {}
        }
    }
}
