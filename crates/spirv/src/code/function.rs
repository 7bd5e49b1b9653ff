//! Functions and calls.
//!
//! An `in` parameter is passed by value, an `out` one as a pointer to a copy, and an opaque one as
//! a pointer to the resource itself. A storage image's format is part of its SPIR-V type, so a
//! function that takes images is written once for each set of formats that it is called with.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{Op, StorageClass};
use swizzle_glsl::{
    Direction, ExprId, ExprKind, Flags, FunctionId, Holds, Stage, StmtKind, Storage, Type,
    Variable, VariableId,
};

use super::Place;
use crate::codes;
use crate::declare::{Form, Holder, is_static};
use crate::writer::Writer;
use swizzle_ssa::Id;

/// A function, and where the argument lies for each parameter that points to the argument itself.
type Instance = (FunctionId, SmallVec<[Whereabouts; 4]>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Whereabouts {
    class: StorageClass,
    form: Form,
    is_in_heap: bool,
}

impl Whereabouts {
    fn plain(class: StorageClass) -> Whereabouts {
        Whereabouts { class, form: Form::Plain, is_in_heap: false }
    }
}

#[derive(Default)]
pub struct Instances {
    ids: FxHashMap<Instance, Id>,
    unwritten: Vec<(Instance, Id)>,
}

enum Passing {
    Value,
    Copy(Direction),
    Resource,
}

impl Writer<'_> {
    /// Writes `main` and all that it can reach. Returns its id.
    pub fn write_functions(&mut self, main: FunctionId) -> Id {
        let id = self.instance((main, SmallVec::new()));
        self.plan_in_order(main);
        while let Some(((function, forms), id)) =
            self.instances.unwritten.pop().filter(|_| !self.out.is_full())
        {
            self.write_function(function, &forms, id);
        }
        id
    }

    /// Has the functions written in the order of the source, in which their nodes lie in memory.
    /// One that takes resources waits for a call to say what they are.
    fn plan_in_order(&mut self, main: FunctionId) {
        let module = self.module;
        let mut is_reached = vec![false; module.functions.len()];
        let mut open = vec![main];
        while let Some(id) = open.pop() {
            let callees = module[id].callees.iter().map(|callee| callee.0);
            open.extend(
                callees.filter(|callee| !std::mem::replace(&mut is_reached[callee.index()], true)),
            );
        }
        for id in module.functions.ids().rev().filter(|id| is_reached[id.index()]) {
            if module[id].instruction.is_none()
                && !module[id]
                    .parameters
                    .iter()
                    .any(|&it| matches!(self.passing(&module[it]), Passing::Resource))
            {
                self.instance((id, SmallVec::new()));
            }
        }
    }

    /// For a function that takes only values.
    pub fn function_id(&mut self, function: FunctionId) -> Id {
        self.instance((function, SmallVec::new()))
    }

    fn instance(&mut self, instance: Instance) -> Id {
        *self.instances.ids.entry(instance).or_insert_with_key(|instance| {
            let id = self.out.id();
            self.instances.unwritten.push((instance.clone(), id));
            id
        })
    }

    fn passing(&self, parameter: &Variable) -> Passing {
        match parameter.storage {
            _ if parameter.ty.scalar().is_none()
                && self.module.types.holds(parameter.ty).contains(Holds::OPAQUE) =>
            {
                Passing::Resource
            }
            _ if parameter.qualifiers.flags.contains(Flags::BY_REFERENCE) => Passing::Resource,
            Storage::Parameter(direction @ (Direction::Out | Direction::InOut)) => {
                Passing::Copy(direction)
            }
            _ => Passing::Value,
        }
    }

    fn write_function(&mut self, function_id: FunctionId, forms: &[Whereabouts], id: Id) {
        let is_main = Some(function_id) == self.module.main;
        let function = &self.module[function_id];
        self.span = function.span;
        if function.body.is_none() {
            let message = format!("`{}` is called, and has no body", &self.module[function.name]);
            self.diagnostics.push(codes::NOT_SUPPORTED_IN_SPIRV.at(self.span, message));
        }
        self.limit(function.parameters.len(), 255, "parameters of a function");
        let mut forms = forms.iter().copied();
        let parameters: SmallVec<[_; 4]> =
            function.parameters.iter().map(|&it| self.declare_parameter(it, &mut forms)).collect();
        let result = self.type_id(function.result);
        let signature: SmallVec<[Id; 8]> =
            [result].into_iter().chain(parameters.iter().map(|&(ty, _)| ty)).collect();
        let signature = self.out.unique_type(Op::TypeFunction, &signature);
        if self.is_for_debugger() || is_main {
            let entry_name = self.options.entry_name.filter(|_| is_main);
            self.out.name(id, entry_name.unwrap_or(&self.module[function.name]));
        }
        self.decorate_precision(id.into(), function.result, function.precision);
        let first_block = self.out.id();
        self.body.head.push(Op::Function, &[result, id, function.control.bits(), signature]);
        parameters
            .iter()
            .for_each(|&(ty, place)| self.body.head.push(Op::FunctionParameter, &[ty, place.base]));
        self.body.head.push(Op::Label, &[first_block]);
        self.body.block = Some(first_block);
        self.begin_debug_function(function_id, id);
        for (&variable, &(_, place)) in function.parameters.iter().zip(&parameters) {
            match place.class {
                Some(_) => self.scope.add_local(variable, place),
                None => self.initialize(variable, place.base),
            }
        }
        self.declare_parameters_for_debugger(&function.parameters);
        self.body.is_main = is_main;
        if is_main {
            self.initialize_globals();
        }
        // The body is in the scope of the parameters.
        if let Some(body) = function.body
            && let StmtKind::Block(list) = self.module[body].kind
        {
            self.module[list].iter().for_each(|&statement| self.statement(statement));
            self.locate_end_of(body);
        }
        self.end_function(function.result);
    }

    /// The parameter's SPIR-V type, and what arrives in it.
    fn declare_parameter(
        &mut self,
        variable: VariableId,
        forms: &mut impl Iterator<Item = Whereabouts>,
    ) -> (Id, Place) {
        let parameter = &self.module[variable];
        let (ty, id) = (parameter.ty, self.out.id());
        let Whereabouts { class, form, is_in_heap } = match self.passing(parameter) {
            Passing::Value => {
                self.decorate_local(id, parameter, Holder::Value);
                return (self.type_id(ty), Place::value(id, ty));
            }
            Passing::Copy(_) => Whereabouts::plain(StorageClass::Function),
            Passing::Resource => {
                forms.next().unwrap_or(Whereabouts::plain(StorageClass::UniformConstant))
            }
        };
        self.describe_local(id, parameter, Holder::Variable);
        if class == StorageClass::UniformConstant && self.marks.is_non_uniform(variable) {
            self.require_non_uniform_indexing(ty);
            self.mark_non_uniform(id);
        }
        let pointee = self.stored_type(ty, form);
        let mut place = Place::memory(id, class, ty, form);
        place.access = parameter.qualifiers.flags & Flags::ACCESS;
        if is_in_heap {
            self.heaps.pointers.insert(id);
            return (self.untyped_pointer_type(class), place);
        }
        (self.pointer_type(class, pointee), place)
    }

    pub fn describe_local(&mut self, id: Id, variable: &Variable, holder: Holder) {
        if let Some(name) = variable.name.filter(|_| self.is_for_debugger()) {
            self.out.name(id, &self.module[name]);
        }
        self.decorate_local(id, variable, holder);
    }

    /// Runs the initializers that are not constant, in order.
    fn initialize_globals(&mut self) {
        let module = self.module;
        for global in module
            .globals
            .iter()
            .filter(|global| module[global.variable].storage == Storage::Private)
        {
            if let Some(initializer) =
                module[global.variable].initializer.filter(|&value| !is_static(module, value))
            {
                self.locate(global.site.declarator);
                let (value, place) = (self.value(initializer), self.variable(global.variable));
                self.store(place, value);
            }
        }
    }

    pub fn return_nothing(&mut self) {
        if self.body.is_main && matches!(self.stage, Stage::Vertex | Stage::TessEvaluation) {
            self.invert_position();
        }
        self.end_block(Op::Return, &[]);
    }

    fn end_function(&mut self, result: Type) {
        if result == Type::Void {
            self.return_nothing();
        } else if self.body.block.is_some() {
            let ty = self.type_id(result);
            let undefined = self.out.unique_value(Op::Undef, ty, &[]);
            self.end_block(Op::ReturnValue, &[undefined]);
        }
        self.effect(Op::FunctionEnd, &[]);
        self.end_debug_function();
        self.out.append_code(&mut self.body.head);
        self.out.append_code(&mut self.body.code);
        self.body.tables.clear();
        self.scope.forget_locals();
    }

    pub fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Id {
        let function = &self.module[id];
        if let Some(instruction) = function.instruction {
            return self.intrinsic_call(instruction, function, arguments);
        }
        let mut operands = SmallVec::<[Id; 8]>::from_slice(&[0]);
        let mut forms = SmallVec::new();
        let mut copies = Vec::new();
        // The precision of the result is not that of the arguments.
        let marks = std::mem::take(&mut self.body.marks);
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            let (mut place, parameter) = (self.place(argument), &self.module[parameter]);
            operands.push(match self.passing(parameter) {
                Passing::Value => self.value_in(place, argument),
                Passing::Resource if !self.can_point_to(&place, argument) => {
                    let (value, copy) = (self.load(place), self.temporary(parameter.ty, None));
                    self.store(copy, value);
                    forms.push(Whereabouts::plain(StorageClass::Function));
                    if self.is_writable(&place, argument) {
                        copies.push((place, copy));
                    }
                    copy.base
                }
                Passing::Resource if place.class.is_none() => {
                    self.not_supported("passing a sampler that is made or chosen at run time")
                }
                Passing::Resource => {
                    let (form, is_in_heap) =
                        (place.form, self.heaps.pointers.contains(&place.base));
                    forms.extend(place.class.map(|class| Whereabouts { class, form, is_in_heap }));
                    self.pointer(&mut place)
                }
                Passing::Copy(direction) => {
                    let copy = self.temporary(parameter.ty, None);
                    if direction == Direction::InOut {
                        let value = self.load_for_update(place);
                        self.store_converted(copy, value, place.value_type());
                    }
                    copies.push((place, copy));
                    copy.base
                }
            });
        }
        operands[0] = self.instance((id, forms));
        let result = self
            .with_marks(marks, |writer| writer.op(Op::FunctionCall, function.result, &operands));
        for (place, copy) in copies {
            let value = self.load(copy);
            self.store_converted(place, value, copy.ty);
        }
        self.body.marks = marks;
        result
    }

    /// Whether a function can be given a pointer to `place` itself. SPIR-V allows that for a
    /// descriptor, and for a whole variable of the shader's own.
    fn can_point_to(&self, place: &Place, argument: ExprId) -> bool {
        use StorageClass::{Function, Private, UniformConstant, Workgroup};
        let types = &self.module.types;
        let is_whole = matches!(self.module[argument].kind, ExprKind::Variable(_));
        match place.class {
            _ if types.holds(place.ty).contains(Holds::OPAQUE) && !types.is_intrinsic(place.ty) => {
                true
            }
            Some(Function | Private | Workgroup) => is_whole,
            class => class == Some(UniformConstant),
        }
    }

    fn is_writable(&self, place: &Place, argument: ExprId) -> bool {
        let storage = self.module.root_variable(argument).map(|root| self.module[root].storage);
        place.class.is_some() && !matches!(storage, Some(Storage::Input | Storage::Uniform))
    }

    /// Stores a value of type `ty`, which may have another scalar kind than the place.
    pub fn store_converted(&mut self, place: Place, value: Id, ty: Type) {
        let value = place.ty.scalar().map_or(value, |kind| self.convert(value, ty, kind));
        self.store(place, value);
    }
}
