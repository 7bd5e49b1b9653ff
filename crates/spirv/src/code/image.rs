//! The built-in functions whose first argument is a sampler, a texture or an image.

use smallvec::{SmallVec, smallvec};
use spirv::{Capability, ImageFormat, ImageOperands, Op, StorageClass};
use swizzle_core::{ScalarKind, Swizzle};
use swizzle_glsl::builtins::{Lowering, Overload, Role};
use swizzle_glsl::{ExprId, ImageClass, ImageShape, ImageType, Stage, Type};

use super::Place;
use crate::assembler::Id;
use crate::declare::Form;
use crate::marks::Marks;
use crate::writer::Writer;

/// The evaluated arguments of a call, by what they are for.
struct Access {
    place: Place,
    image: ImageType,
    /// The coordinate, and then any data.
    values: SmallVec<[Id; 3]>,
    coordinate_type: Type,
    reference: Option<Id>,
    component: Option<Id>,
    /// The optional operands, each with the flag that announces it.
    options: SmallVec<[(ImageOperands, Id); 4]>,
    /// The flag that says how an integer texel is widened, which has no operand.
    extension: ImageOperands,
}

impl Access {
    fn option(&self, flags: ImageOperands) -> Option<Id> {
        self.options.iter().find(|option| flags.contains(option.0)).map(|option| option.1)
    }

    /// `operands`, the flags, and the optional operands in the order of their flags.
    fn with_options(&mut self, operands: impl IntoIterator<Item = Id>) -> SmallVec<[Id; 8]> {
        self.options.sort_by_key(|option| option.0.bits());
        let flags = self.options.iter().fold(self.extension, |all, option| all | option.0);
        let flags = if flags.is_empty() { None } else { Some(flags.bits()) };
        operands
            .into_iter()
            .chain(flags)
            .chain(self.options.iter().map(|option| option.1))
            .collect()
    }
}

impl Writer<'_> {
    pub fn image_function(&mut self, overload: &Overload, arguments: &[ExprId], ty: Type) -> Id {
        let mut access = self.access(overload, arguments);
        let op = match overload.signature.lowering {
            Lowering::Sample { projective } => return self.sample(access, projective, ty),
            Lowering::Gather => return self.gather_texels(access, ty),
            Lowering::Atomic(ops) => {
                let sample = access.option(ImageOperands::SAMPLE).unwrap_or_else(|| self.uint(0));
                let (image, texel) = (self.pointer(&mut access.place), self.type_id(ty));
                let pointer_type = self.pointer_type(StorageClass::Image, texel);
                let pointer = self.typed_op(
                    Op::ImageTexelPointer,
                    pointer_type,
                    &[image, access.values[0], sample],
                );
                self.pass_on_non_uniform(&[image], pointer);
                return self.atomic(ops, pointer, false, &access.values[1..], ty);
            }
            Lowering::Size => {
                let (image, level) = (self.bare_image(&access), access.option(ImageOperands::LOD));
                let op = if level.is_some() { Op::ImageQuerySizeLod } else { Op::ImageQuerySize };
                self.require_instruction(op);
                return self.op(op, ty, &[&[image], level.as_slice()].concat());
            }
            Lowering::Fetch => Op::ImageFetch,
            Lowering::Core(op) => op,
            _ => return self.not_supported("this built-in function"),
        };
        self.require_instruction(op);
        if access.image.class == ImageClass::Subpass {
            access.values.push(self.filled(Type::Vector(ScalarKind::I32, 2), 0));
        } else if access.place.form == Form::Plain && op == Op::ImageRead {
            self.require(Capability::StorageImageReadWithoutFormat);
        } else if access.place.form == Form::Plain && op == Op::ImageWrite {
            self.require(Capability::StorageImageWriteWithoutFormat);
        }
        let image = if op == Op::ImageQueryLod {
            self.load(access.place)
        } else {
            self.bare_image(&access)
        };
        let operands = access.with_options([image].into_iter().chain(access.values.clone()));
        if ty != Type::Void {
            return self.op(op, ty, &operands);
        }
        self.effect(op, &operands);
        0
    }

    fn access(&mut self, overload: &Overload, arguments: &[ExprId]) -> Access {
        let module = self.module;
        let Type::Image(image) = module[arguments[0]].ty else {
            unreachable!("the caller has seen an image")
        };
        // A texture joined with a sampler must be used in the block that joins them, and the other
        // arguments may begin new blocks. So such a first argument is evaluated last.
        let is_named = module.root_variable(arguments[0]).is_some();
        let mut access = Access {
            place: if is_named {
                self.place(arguments[0])
            } else {
                Place::value(0, Type::Image(image))
            },
            image,
            values: smallvec![],
            coordinate_type: arguments
                .get(1)
                .map_or(Type::Void, |&coordinate| module[coordinate].ty),
            reference: None,
            component: None,
            options: smallvec![],
            extension: self.texel_extension(image, overload.signature.lowering),
        };
        for (parameter, &argument) in overload.parameters.iter().zip(arguments).skip(1) {
            let value = self.value(argument);
            match (parameter.role, self.option_flag(parameter.role, value)) {
                (_, Some(flag)) => access.options.push((flag, value)),
                (Role::Compare, _) => access.reference = Some(value),
                (Role::Component, _) => access.component = Some(value),
                _ => access.values.push(value),
            }
        }
        if !is_named {
            access.place = self.place(arguments[0]);
        }
        access
    }

    /// Before SPIR-V 1.4 the signedness of a texel could only be read from the image's type.
    fn texel_extension(&self, image: ImageType, lowering: Lowering) -> ImageOperands {
        let is_query = matches!(
            lowering,
            Lowering::Core(Op::ImageQueryLod | Op::ImageQueryLevels | Op::ImageQuerySamples)
        );
        match image.texel {
            _ if is_query || self.version < 4 => ImageOperands::empty(),
            ScalarKind::I32 => ImageOperands::SIGN_EXTEND,
            ScalarKind::U32 => ImageOperands::ZERO_EXTEND,
            _ => ImageOperands::empty(),
        }
    }

    fn option_flag(&mut self, role: Role, value: Id) -> Option<ImageOperands> {
        let flag = match role {
            Role::Bias => ImageOperands::BIAS,
            Role::Lod => ImageOperands::LOD,
            Role::Gradient => ImageOperands::GRAD,
            Role::Sample => ImageOperands::SAMPLE,
            Role::GatherOffset if !self.out.is_constant(value) => ImageOperands::OFFSET,
            Role::Offset | Role::GatherOffset => ImageOperands::CONST_OFFSET,
            Role::Offsets => ImageOperands::CONST_OFFSETS,
            _ => return None,
        };
        if flag.intersects(ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS) {
            self.require(Capability::ImageGatherExtended);
        }
        Some(flag)
    }

    /// The image without its sampler.
    fn bare_image(&mut self, access: &Access) -> Id {
        let loaded = self.load(access.place);
        if !self.has_sampler(access.image) {
            return loaded;
        }
        let ty = self.image_type(access.image, ImageFormat::Unknown);
        let image = self.typed_op(Op::Image, ty, &[loaded]);
        self.pass_on_non_uniform(&[loaded], image);
        image
    }

    fn sample(&mut self, mut access: Access, projective: bool, ty: Type) -> Id {
        let ImageType { shape, class, .. } = access.image;
        let (mut coordinate, width) =
            (access.values[0], access.coordinate_type.width().unwrap_or(1));
        let used = shape.dimensions() + u8::from(shape.is_arrayed());
        if class == ImageClass::Shadow && access.reference.is_none() {
            access.reference = Some(self.coordinate_lanes(&access, Swizzle::lane(used.max(2))));
        }
        // SPIR-V wants the divisor right after the lanes that are used.
        if let Some(lanes) = Swizzle::from_lanes((0..used).chain([width - 1]))
            .filter(|_| projective && width > used + 1)
        {
            coordinate = self.coordinate_lanes(&access, lanes);
        }
        let is_explicit = access.option(ImageOperands::LOD | ImageOperands::GRAD).is_some();
        if !is_explicit && self.stage != Stage::Fragment {
            self.choose_base_level(&mut access);
        }
        let ops = match (projective, access.reference) {
            (false, None) => [Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod],
            (false, Some(_)) => [Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod],
            (true, None) => [Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod],
            (true, Some(_)) => {
                [Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod]
            }
        };
        let op = ops[usize::from(is_explicit || self.stage != Stage::Fragment)];
        let operands = access.with_options(
            [self.load(access.place), coordinate].into_iter().chain(access.reference),
        );
        if access.reference.is_none() {
            return self.op(op, ty, &operands);
        }
        let depth = self.op(op, Type::FLOAT, &operands);
        self.spread(depth, ty)
    }

    /// The lookup has the precision of the sampler, which says nothing of the coordinate's.
    fn coordinate_lanes(&mut self, access: &Access, lanes: Swizzle) -> Id {
        self.with_marks(Marks::default(), |writer| {
            writer.shuffle(access.values[0], access.coordinate_type, lanes)
        })
    }

    /// Only a fragment shader has derivatives to choose a level by. A rectangle takes no level.
    fn choose_base_level(&mut self, access: &mut Access) {
        if access.image.shape == ImageShape::Rect {
            access.options.extend(
                [(ImageOperands::GRAD, self.filled(Type::Vector(ScalarKind::F32, 2), 0)); 2],
            );
        } else {
            access.options.push((ImageOperands::LOD, self.filled(Type::FLOAT, 0)));
        }
    }

    fn gather_texels(&mut self, mut access: Access, ty: Type) -> Id {
        let (op, selector) = match access.reference {
            Some(reference) => (Op::ImageDrefGather, reference),
            None => {
                (Op::ImageGather, access.component.unwrap_or_else(|| self.filled(Type::INT, 0)))
            }
        };
        let operands = access.with_options([self.load(access.place), access.values[0], selector]);
        self.op(op, ty, &operands)
    }
}
