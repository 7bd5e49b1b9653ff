//! Constructors.

use smallvec::SmallVec;
use spirv::Op;
use swizzle_core::{ScalarKind, Swizzle};
use swizzle_glsl::{ExprId, Type};

use super::Place;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// Scalars and vectors that are already computed, in the order in which their lanes are used.
type Pieces = SmallVec<[Place; 4]>;

impl Writer<'_> {
    pub fn construct(&mut self, ty: Type, arguments: &[ExprId]) -> Id {
        let first = self.module[arguments[0]].ty;
        if let Some(wide) = self.working_kind(ty)
            && first.width() != ty.width()
        {
            return self.narrow_construct(ty, arguments, wide);
        }
        let values = self.values(arguments);
        let kind = match (ty, first) {
            _ if ty == first && arguments.len() == 1 => return values[0],
            (Type::Reference(_), Type::Scalar(_)) => {
                return self.op(Op::ConvertUToPtr, ty, &values);
            }
            (Type::Scalar(_), Type::Reference(_)) => {
                return self.op(Op::ConvertPtrToU, ty, &values);
            }
            (Type::Reference(_), _) | (Type::Vector(..), Type::Reference(_)) => {
                return self.op(Op::Bitcast, ty, &values);
            }
            (Type::AccelerationStructure, _) => {
                return self.op(Op::ConvertUToAccelerationStructureKHR, ty, &values);
            }
            (Type::Image(image), _) if !self.has_sampler(image) => return values[0],
            (Type::Image(_), _) => {
                let joined = self.op(Op::SampledImage, ty, &values);
                self.pass_on_non_uniform(&values, joined);
                return joined;
            }
            (Type::Shaped(..), Type::Shaped(..))
                if arguments.len() == 1 && !self.is_regrouped(first, ty) =>
            {
                return self.convert_shape(values[0], first, ty);
            }
            _ if let Some(kind) = ty.scalar() => kind,
            _ => return self.composite(ty, &values),
        };
        match (ty, first, &values[..]) {
            (Type::Matrix { .. }, Type::Matrix { .. }, &[matrix]) => {
                self.resized_matrix(ty, kind, matrix, first)
            }
            (Type::Matrix { rows, .. }, Type::Scalar(_), &[value]) => {
                let (diagonal, zero) =
                    (self.convert(value, first, kind), self.filled(Type::Scalar(kind), 0));
                self.by_columns(ty, |writer, column, at| {
                    writer.composite(
                        column,
                        &[0, 1, 2, 3].map(|row| if row == at { diagonal } else { zero })
                            [..rows.into()],
                    )
                })
            }
            (_, Type::Scalar(_), &[value]) => {
                let value = self.convert(value, first, kind);
                self.spread(value, ty)
            }
            _ => {
                let mut pieces = self.pieces(arguments, &values, self.module.types.components(ty));
                pieces.reverse();
                match ty {
                    Type::Matrix { .. } => self.by_columns(ty, |writer, column, _| {
                        writer.gather(&mut pieces, column, kind)
                    }),
                    _ => self.gather(&mut pieces, ty, kind),
                }
            }
        }
    }

    /// Whether a vector of type `from` has to be taken apart to make one of type `to`.
    fn is_regrouped(&self, from: Type, to: Type) -> bool {
        let types = &self.module.types;
        types.length(from).is_some()
            && types.length(to).is_some()
            && from.with_scalar(ScalarKind::F32) != to.with_scalar(ScalarKind::F32)
    }

    /// The arguments with each matrix split into columns and each long vector into lanes,
    /// as far as `wanted` scalars reach.
    fn pieces(&mut self, arguments: &[ExprId], values: &[Id], mut wanted: u32) -> Pieces {
        let mut pieces = Pieces::new();
        for (&argument, &value) in arguments.iter().zip(values) {
            let whole = Place::value(value, self.module[argument].ty);
            match whole.ty {
                Type::Matrix { columns, rows, .. } => {
                    pieces.extend(
                        (0..wanted.div_ceil(rows.into()).min(columns.into()))
                            .map(|at| self.element(whole, at)),
                    );
                }
                Type::Shaped(..) => {
                    let lanes = wanted.min(self.module.types.components(whole.ty));
                    pieces.extend((0..lanes).map(|at| self.element(whole, at)));
                }
                _ => pieces.push(whole),
            }
            wanted = wanted.saturating_sub(self.module.types.components(whole.ty));
        }
        pieces
    }

    /// A scalar or a vector made of the next lanes of `pieces`, which stand last to first.
    fn gather(&mut self, pieces: &mut Pieces, ty: Type, kind: ScalarKind) -> Id {
        let mut parts = SmallVec::<[Id; 4]>::new();
        let mut wanted = self.module.types.components(ty);
        // A specialization constant and a long vector are made of scalars only.
        let is_by_lanes = self.body.is_specializing || ty.width().is_none();
        while wanted > 0
            && let Some(mut piece) = pieces.pop()
        {
            let width = piece.value_type().width().unwrap_or(1);
            let taken = if is_by_lanes { 1 } else { wanted.min(width.into()) as u8 };
            if taken < width {
                pieces.push(piece.swizzled(Swizzle::run(taken, width - taken)));
                piece = piece.swizzled(Swizzle::identity(taken));
            }
            let value = self.load(piece);
            parts.push(self.convert(value, piece.value_type(), kind));
            wanted -= u32::from(taken);
        }
        if let ([whole], Some(_)) = (&parts[..], ty.width()) {
            *whole
        } else {
            self.composite(ty, &parts)
        }
    }

    /// What the source has of each column, and the rest from the identity.
    fn resized_matrix(&mut self, ty: Type, kind: ScalarKind, matrix: Id, from: Type) -> Id {
        let (source, columns) =
            (Place::value(matrix, from), self.module.types.length(from).unwrap_or(0));
        self.by_columns(ty, |writer, column, at| {
            let known = (at < columns).then(|| writer.element(source, at));
            let missing =
                known.and_then(|it| it.ty.width()).unwrap_or(0)..column.width().unwrap_or(0);
            let lane = |row: u8| {
                Place::value(
                    writer.filled(Type::Scalar(kind), (u32::from(row) == at).into()),
                    Type::Scalar(kind),
                )
            };
            let mut pieces: Pieces = missing.rev().map(lane).chain(known).collect();
            writer.gather(&mut pieces, column, kind)
        })
    }
}
