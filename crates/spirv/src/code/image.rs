//! The built-in functions whose first argument is a sampler, a texture or an image.

use smallvec::{SmallVec, smallvec};
use spirv::{Capability, Decoration, ImageFormat, ImageOperands, Op, StorageClass};
use swizzle_core::{ScalarKind, Swizzle};
use swizzle_glsl::builtins::{Lowering, Marking, Overload, ParameterType, Role};
use swizzle_glsl::{ExprId, ExprKind, ImageClass, ImageShape, ImageType, Type, newer};

use super::Place;
use super::memory::Transfer;
use crate::declare::Form;
use crate::marks::Marks;
use crate::writer::Writer;
use swizzle_ssa::Id;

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
    /// The flags that have no operand.
    bare_flags: ImageOperands,
    /// Where a sparse lookup or a footprint goes, and the type that it has.
    output: Option<(Place, Type)>,
}

impl Access {
    fn option(&self, flags: ImageOperands) -> Option<Id> {
        self.options.iter().find(|option| flags.contains(option.0)).map(|option| option.1)
    }

    /// `operands`, the flags, and the optional operands in the order of their flags.
    fn with_options(&mut self, operands: impl IntoIterator<Item = Id>) -> SmallVec<[Id; 8]> {
        self.options.sort_by_key(|option| option.0.bits());
        let flags = self.options.iter().fold(self.bare_flags, |all, option| all | option.0);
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
        if let Lowering::OnSamplers(op) = overload.signature.lowering {
            return self.on_samplers(op, overload, arguments, ty);
        }
        let mut access = self.access(overload, arguments);
        let op = match overload.signature.lowering {
            Lowering::Sample { projective } => return self.sample(access, projective, ty),
            Lowering::Gather => return self.gather_texels(access, None, ty),
            Lowering::GatherPattern(pattern) => {
                return self.gather_texels(access, Some(pattern), ty);
            }
            Lowering::Footprint => return self.footprint(access),
            Lowering::Atomic(ops) => {
                let sample = access.option(ImageOperands::SAMPLE).unwrap_or_else(|| self.uint(0));
                let ty = if ty == Type::Void { Type::Scalar(access.image.texel) } else { ty };
                let (image, texel) = (self.pointer(&mut access.place), self.type_id(ty));
                let pointer = if self.heaps.pointers.contains(&image) {
                    let pointer_type = self.untyped_pointer_type(StorageClass::Image);
                    let image_type = self.stored_type(access.place.ty, access.place.form);
                    let operands = [image_type, image, access.values[0], sample];
                    self.typed_op(Op::UntypedImageTexelPointerEXT, pointer_type, &operands)
                } else {
                    let pointer_type = self.pointer_type(StorageClass::Image, texel);
                    let operands = [image, access.values[0], sample];
                    self.typed_op(Op::ImageTexelPointer, pointer_type, &operands)
                };
                self.pass_on_non_uniform(&[image], pointer);
                let (texel, order) = (
                    Place { base: pointer, ty, ..access.place },
                    self.memory_order(overload, arguments),
                );
                return self.atomic(ops, texel, &access.values[1..], &order);
            }
            Lowering::Size => {
                let (image, level) = (self.bare_image(&access), access.option(ImageOperands::LOD));
                let op = if level.is_some() { Op::ImageQuerySizeLod } else { Op::ImageQuerySize };
                return self.op(op, ty, &[&[image], level.as_slice()].concat());
            }
            Lowering::Fetch => Op::ImageFetch,
            Lowering::Core(Op::ImageQueryLod) if !self.has_derivatives() => {
                return self.filled(ty, 0);
            }
            Lowering::Core(op) => op,
            _ => return self.not_supported("this built-in function"),
        };
        if access.image.class == ImageClass::Subpass {
            access.values.insert(0, self.filled(Type::Vector(ScalarKind::I32, 2), 0));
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
            return self.lookup(op, &access, ty, &operands);
        }
        self.effect(op, &operands);
        0
    }

    /// Writes `op`, or for a lookup with an output its sparse twin, whose result is the residency code.
    fn lookup(&mut self, op: Op, access: &Access, ty: Type, operands: &[Id]) -> Id {
        let Some((output, texel_type)) = access.output else { return self.op(op, ty, operands) };
        let sparse = match op {
            Op::ImageSampleImplicitLod => Op::ImageSparseSampleImplicitLod,
            Op::ImageSampleExplicitLod => Op::ImageSparseSampleExplicitLod,
            Op::ImageSampleDrefImplicitLod => Op::ImageSparseSampleDrefImplicitLod,
            Op::ImageSampleDrefExplicitLod => Op::ImageSparseSampleDrefExplicitLod,
            Op::ImageFetch => Op::ImageSparseFetch,
            Op::ImageGather => Op::ImageSparseGather,
            Op::ImageDrefGather => Op::ImageSparseDrefGather,
            _ => Op::ImageSparseRead,
        };
        let members = [self.type_id(Type::INT), self.type_id(texel_type)];
        let pair_type = self.out.unique_type(Op::TypeStruct, &members);
        let pair = self.typed_op(sparse, pair_type, operands);
        let texel = self.op(Op::CompositeExtract, texel_type, &[pair, 1]);
        self.store_converted(output, texel, texel_type);
        self.typed_op(Op::CompositeExtract, members[0], &[pair, 0])
    }

    fn footprint(&mut self, mut access: Access) -> Id {
        let Some((output, _)) = access.output else { return 0 };
        let parts: Vec<_> = super::part_types(&self.module.types, output.ty).collect();
        let members: Vec<_> =
            [&Type::BOOL].into_iter().chain(&parts).map(|&ty| self.type_id(ty)).collect();
        let result_type = self.out.unique_type(Op::TypeStruct, &members);
        let operands =
            access.with_options([self.load(access.place)].into_iter().chain(access.values.clone()));
        let result = self.typed_op(Op::ImageSampleFootprintNV, result_type, &operands);
        for (index, ty) in (0..).zip(parts) {
            let (member, value) = (
                self.member(output, index),
                self.op(Op::CompositeExtract, ty, &[result, index + 1]),
            );
            self.store(member, value);
        }
        self.op(Op::CompositeExtract, Type::BOOL, &[result, 0])
    }

    /// The samplers are evaluated last, as in [`Self::access`].
    fn on_samplers(&mut self, op: Op, overload: &Overload, arguments: &[ExprId], ty: Type) -> Id {
        let mut operands = vec![0; arguments.len()];
        for wants_image in [false, true] {
            for (position, &argument) in arguments.iter().enumerate() {
                if matches!(self.module[argument].ty, Type::Image(_)) == wants_image {
                    operands[position] = match overload.parameters[position].role {
                        Role::Decorated(marking) => self.marked_sampler(marking, argument),
                        _ => self.value(argument),
                    };
                }
            }
        }
        self.op(op, ty, &operands)
    }

    /// The marks go on the very pointers that the texture and its sampler are loaded through.
    fn marked_sampler(&mut self, marking: Marking, argument: ExprId) -> Id {
        let (on_texture, on_sampler) = match marking {
            Marking::Weights => (Decoration::WeightTextureQCOM, None),
            Marking::BlockMatch => (Decoration::BlockMatchTextureQCOM, None),
            Marking::BlockMatchWindow => {
                (Decoration::BlockMatchTextureQCOM, Some(Decoration::BlockMatchSamplerQCOM))
            }
        };
        let ExprKind::Construct(parts) = self.module[argument].kind else {
            return self.load_marked(argument, [on_texture].into_iter().chain(on_sampler));
        };
        let texture = self.load_marked(self.module[parts][0], [on_texture]);
        let sampler = self.load_marked(self.module[parts][1], on_sampler);
        let joined = self.op(Op::SampledImage, self.module[argument].ty, &[texture, sampler]);
        self.pass_on_non_uniform(&[texture, sampler], joined);
        joined
    }

    fn load_marked(&mut self, part: ExprId, marks: impl IntoIterator<Item = Decoration>) -> Id {
        let mut place = self.place(part);
        let pointer = self.pointer(&mut place);
        for decoration in marks {
            if !self.interface.marked.contains(&(pointer, decoration)) {
                self.interface.marked.push((pointer, decoration));
                self.out.decorate(pointer, decoration, &[]);
            }
        }
        self.load(place)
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
            bare_flags: ImageOperands::empty(),
            output: None,
        };
        for (parameter, &argument) in overload.parameters.iter().zip(arguments).skip(1) {
            if parameter.role == Role::Out {
                let ty = if let ParameterType::Plain(ty) = parameter.ty {
                    ty
                } else {
                    module[argument].ty
                };
                access.output = Some((self.place(argument), ty));
                continue;
            } else if parameter.role.orders_memory() {
                continue;
            }
            let value = self.value(argument);
            match (parameter.role, self.option_flag(parameter.role, argument)) {
                (_, Some(flag)) => access.options.push((flag, value)),
                (Role::Compare, _) => access.reference = Some(value),
                (Role::Component, _) => access.component = Some(value),
                _ => access.values.push(value),
            }
        }
        if !is_named {
            access.place = self.place(arguments[0]);
        }
        let transfer = match overload.signature.lowering {
            Lowering::Core(Op::ImageWrite) => Transfer::Write,
            Lowering::Core(Op::ImageRead)
            | Lowering::Sample { .. }
            | Lowering::Fetch
            | Lowering::Gather
            | Lowering::GatherPattern(_) => Transfer::Read,
            _ => return access,
        };
        let (flags, scoped) = self.texel_operands(access.place.access, transfer);
        access.bare_flags = flags | self.texel_extension(image);
        access.options.extend(scoped);
        access
    }

    /// Before SPIR-V 1.4 the signedness of a texel could only be read from the image's type.
    fn texel_extension(&self, image: ImageType) -> ImageOperands {
        match image.texel {
            _ if self.version < 4 => ImageOperands::empty(),
            kind if kind.is_signed() => ImageOperands::SIGN_EXTEND,
            kind if kind.is_unsigned() => ImageOperands::ZERO_EXTEND,
            _ => ImageOperands::empty(),
        }
    }

    fn option_flag(&mut self, role: Role, argument: ExprId) -> Option<ImageOperands> {
        let kind = self.module[argument].kind;
        let flag = match role {
            Role::Bias => ImageOperands::BIAS,
            Role::Lod => ImageOperands::LOD,
            Role::Gradient => ImageOperands::GRAD,
            Role::Sample => ImageOperands::SAMPLE,
            Role::MinLod => ImageOperands::MIN_LOD,
            Role::Offset if matches!(kind, ExprKind::Specialized { .. }) => {
                ImageOperands::CONST_OFFSET
            }
            Role::Offset | Role::GatherOffset if !matches!(kind, ExprKind::Constant { .. }) => {
                ImageOperands::OFFSET
            }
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
            let lane = self.coordinate_lanes(&access, Swizzle::lane(used.max(2)));
            let ty = self.module.types.element(access.coordinate_type).unwrap_or(Type::FLOAT);
            access.reference = Some(self.convert(lane, ty, ScalarKind::F32));
        }
        // SPIR-V wants the divisor right after the lanes that are used.
        if let Some(lanes) = Swizzle::from_lanes((0..used).chain([width - 1]))
            .filter(|_| projective && width > used + 1)
        {
            coordinate = self.coordinate_lanes(&access, lanes);
        }
        let is_explicit = access.option(ImageOperands::LOD | ImageOperands::GRAD).is_some();
        if !is_explicit && !self.has_derivatives() {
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
        let op = ops[usize::from(is_explicit || !self.has_derivatives())];
        let operands = access.with_options(
            [self.load(access.place), coordinate].into_iter().chain(access.reference),
        );
        if access.reference.is_none() {
            return self.lookup(op, &access, ty, &operands);
        }
        let depth = self.lookup(op, &access, Type::Scalar(access.image.texel), &operands);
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
        let least = access.option(ImageOperands::MIN_LOD);
        access
            .options
            .retain(|option| !option.0.intersects(ImageOperands::BIAS | ImageOperands::MIN_LOD));
        if let Some(least) = least {
            access.options.push((ImageOperands::LOD, least));
        } else if access.image.shape == ImageShape::Rect {
            access.options.extend(
                [(ImageOperands::GRAD, self.filled(Type::Vector(ScalarKind::F32, 2), 0)); 2],
            );
        } else {
            access.options.push((ImageOperands::LOD, self.filled(Type::FLOAT, 0)));
        }
    }

    fn gather_texels(&mut self, mut access: Access, pattern: Option<u32>, ty: Type) -> Id {
        let (op, selector) = match access.reference {
            Some(reference) => (Op::ImageDrefGather, reference),
            None => {
                (Op::ImageGather, access.component.unwrap_or_else(|| self.filled(Type::INT, 0)))
            }
        };
        let pattern = pattern.map(|number| self.filled(Type::INT, number as i32));
        let operands = access.with_options(
            [self.load(access.place), access.values[0], selector].into_iter().chain(pattern),
        );
        match pattern {
            Some(_) => self.numbered_op(newer::opcode::IMAGE_GATHER_MODE, ty, &operands),
            None => self.lookup(op, &access, ty, &operands),
        }
    }
}
