//! Makes the functions and statements of a program from [patterns](super::patterns).

mod expressions;

use fastrand::Rng;

use super::patterns::{
    AGGREGATES, ASSIGNMENTS, CONTROL_FLOW, DECLARATIONS, EFFECTS, EXCHANGES, INPUTS,
    INTEGER_ASSIGNMENTS, MEMORY,
};

const VECTORS: [[&str; 4]; 4] = [
    ["int", "ivec2", "ivec3", "ivec4"],
    ["uint", "uvec2", "uvec3", "uvec4"],
    ["float", "vec2", "vec3", "vec4"],
    ["double", "dvec2", "dvec3", "dvec4"],
];
const HELPERS: usize = 3;
/// A driver inlines every call, so their number decides how long it compiles.
const CALLS_IN_A_FUNCTION: u32 = 2;
const EXPRESSION_DEPTH: u32 = 2;

/// A name in GLSL.
type Type = &'static str;

/// The types of the same base by their width, and the width of this one. `None` for an aggregate.
fn shape(ty: Type) -> Option<([Type; 4], usize)> {
    VECTORS.into_iter().find_map(|base| Some((base, base.iter().position(|it| *it == ty)? + 1)))
}

fn is_real(ty: Type) -> bool {
    VECTORS[2..].as_flattened().contains(&ty)
}

/// A variable or a part of one. Its path may have holes for indices.
#[derive(Clone)]
struct Place {
    path: String,
    ty: Type,
    is_writable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Type,
    /// The qualifier and the type of each.
    parameters: Vec<(&'static str, Type)>,
    /// It writes only its own variables, so an expression may call it.
    is_pure: bool,
}

/// Where the statement in hand stands.
#[derive(Clone, Copy, Default)]
struct Position {
    /// `None` in `main`, which does not return early because of its barriers.
    result: Option<Type>,
    is_pure: bool,
    may_break: bool,
    may_continue: bool,
    /// How many more blocks may nest.
    depth: u32,
}

#[derive(Default)]
struct Generator {
    random: Rng,
    places: Vec<Place>,
    functions: Vec<Function>,
    position: Position,
    names: u32,
    calls_left: u32,
    /// These two differ between programs: one run-time index keeps an array in memory, and few
    /// branches fold unless most values are constants.
    run_time_index_chance: f32,
    constant_chance: f32,
}

/// A program whose `main` has about so many statements.
pub fn generate(seed: u64, statements: usize) -> String {
    let mut generator = Generator { random: Rng::with_seed(seed), ..Generator::default() };
    generator.run_time_index_chance = generator.pick(&[0.0, 0.1, 0.4]);
    generator.constant_chance = generator.pick(&[0.1, 0.2, 0.6]);
    generator.program(statements)
}

impl Generator {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.random.f32() < chance
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    fn vector_type(&mut self) -> Type {
        self.pick(VECTORS.as_flattened())
    }

    fn any_type(&mut self) -> Type {
        let aggregate = &AGGREGATES[self.random.usize(..AGGREGATES.len())];
        if self.chance(0.3) { aggregate.name } else { self.vector_type() }
    }

    fn declare(&mut self, path: &str, ty: Type, is_writable: bool) {
        self.places.push(Place { path: path.to_owned(), ty, is_writable });
        for aggregate in AGGREGATES.iter().filter(|it| it.name == ty) {
            for (member, ty) in aggregate.members {
                self.declare(&format!("{path}{member}"), ty, is_writable);
            }
        }
    }

    fn program(&mut self, statements: usize) -> String {
        INPUTS.iter().for_each(|(path, ty)| self.declare(path, ty, false));
        MEMORY.iter().for_each(|(path, ty)| self.declare(path, ty, true));
        let mut text = DECLARATIONS.to_owned();
        let mut main = "tile[ME] = given[0];\n".to_owned();
        let first_global = self.places.len();
        for _ in 0..2 {
            let (ty, name) = (self.any_type(), self.new_name());
            text += &format!("{ty} {name};\n");
            main += &format!("{name} = {};\n", self.value(ty, 0));
            self.declare(&name, ty, true);
        }
        for _ in 0..HELPERS {
            text += &self.function();
        }
        self.position = Position { depth: 2, ..Position::default() };
        self.calls_left = CALLS_IN_A_FUNCTION;
        for number in 0..statements {
            main += &self.statement();
            if number < HELPERS {
                main += &self.call(&self.functions[number].clone());
            }
            if self.chance(0.1) {
                main += &(self.expand_one_of(EXCHANGES, "int", 1) + "\n");
            }
        }
        main += &self.end_scope(first_global);
        format!("{text}void main() {{\n{main}sums[ME] = sum + tile[ME].x + tile[ME].w;\n}}\n")
    }

    fn function(&mut self) -> String {
        let (outer_places, is_pure) = (self.places.clone(), self.chance(0.4));
        let (name, result) = (self.new_name(), self.any_type());
        self.position = Position { result: Some(result), is_pure, depth: 2, ..Position::default() };
        self.calls_left = CALLS_IN_A_FUNCTION;
        let mut body = String::new();
        if is_pure {
            self.places.iter_mut().for_each(|place| place.is_writable = false);
            body += "int sum = 0;\n";
        }
        let (mut parameters, mut declared) = (Vec::new(), Vec::new());
        for qualifier in ["in", "const in", "inout", "out"] {
            let is_output = qualifier.ends_with("out");
            if self.chance(0.4) || (is_pure && is_output) {
                continue;
            }
            let (name, ty) = (self.new_name(), self.any_type());
            if qualifier == "out" {
                body += &format!("{name} = {};\n", self.value(ty, 1));
            }
            self.declare(&name, ty, qualifier != "const in");
            parameters.push((qualifier, ty));
            declared.push(format!("{qualifier} {ty} {name}"));
        }
        body += &self.statements(3);
        let end = self.return_statement(result);
        body += &self.end_scope(outer_places.len());
        self.places = outer_places;
        self.functions.push(Function { name: name.clone(), result, parameters, is_pure });
        format!("{result} {name}({}) {{\n{body}{end}\n}}\n", declared.join(", "))
    }

    /// The `sum` of a pure function is its own, and shows only in the result.
    fn return_statement(&mut self, ty: Type) -> String {
        let shows_sum = self.position.is_pure && shape(ty).is_some();
        let value = if shows_sum { "$wrap($value + $type(sum & 7))" } else { "$value" };
        format!("return {};", self.expand(value, ty, 1))
    }

    /// Adds some lanes of the places from `first` on to `sum`, and forgets the places. The other lanes may be dead.
    fn end_scope(&mut self, first: usize) -> String {
        let mut text = String::new();
        for Place { path, ty, .. } in self.places.split_off(first) {
            let Some((_, width)) = shape(ty) else { continue };
            let scale = if is_real(ty) { " * 2.0" } else { "" };
            for lane in "xyzw".chars().take(width) {
                if self.chance(0.5) {
                    let path = self.expand(&path, ty, 0);
                    text += &format!("sum = sum * 31 + int({path}.{lane}{scale});\n");
                }
            }
        }
        text
    }

    fn statements(&mut self, count: usize) -> String {
        (0..count).map(|_| self.statement()).collect()
    }

    fn statement(&mut self) -> String {
        let (ty, Position { is_pure, depth, .. }) = (self.any_type(), self.position);
        let text = match self.random.u32(..12) {
            0..=3 if self.chance(depth as f32 * 0.5) => self.expand_one_of(CONTROL_FLOW, ty, 1),
            4 if !is_pure => self.expand_one_of(EFFECTS, ty, 1),
            5 => match self.callee(|it| it.is_pure || !is_pure) {
                Some(function) => return self.call(&function),
                None => self.assignment(ty),
            },
            6 | 7 => self.declaration(ty),
            _ => self.assignment(ty),
        };
        text + "\n"
    }

    fn declaration(&mut self, ty: Type) -> String {
        let (name, value) = (self.new_name(), self.value(ty, EXPRESSION_DEPTH));
        let qualifier = if is_real(ty) && self.chance(0.2) { "precise " } else { "" };
        self.declare(&name, ty, true);
        format!("{qualifier}{ty} {name} = {value};")
    }

    fn assignment(&mut self, ty: Type) -> String {
        if self.candidates(ty, true).is_empty() {
            self.declaration(ty)
        } else if shape(ty).is_none() {
            self.expand("$target = $value;", ty, EXPRESSION_DEPTH)
        } else if !is_real(ty) && self.chance(0.3) {
            self.expand_one_of(INTEGER_ASSIGNMENTS, ty, EXPRESSION_DEPTH)
        } else {
            let depth = self.random.u32(..=EXPRESSION_DEPTH);
            self.expand_one_of(ASSIGNMENTS, ty, depth)
        }
    }

    /// `hole` tells which kind of block it is.
    fn block(&mut self, hole: &str, counter: &str) -> String {
        let (outer, first) = (self.position, self.places.len());
        self.position.depth -= 1;
        self.position.may_break |= hole != "block";
        if hole == "loop" {
            self.position.may_continue = true;
            self.declare(counter, "int", false);
        }
        let mut text = self.statement();
        if self.chance(0.4) {
            let condition = self.condition(1);
            text += &format!("if ({condition}) {{ {} }}\n{}", self.jump(), self.statement());
        }
        text += &self.end_scope(first);
        if hole != "loop" && self.chance(0.15) {
            text += &self.jump();
        }
        self.position = outer;
        format!("{{\n{text}}}")
    }

    fn jump(&mut self) -> String {
        let Position { result, may_break, may_continue, .. } = self.position;
        match result {
            _ if may_continue && self.chance(0.3) => "continue;".into(),
            Some(ty) if !may_break || self.chance(0.5) => self.return_statement(ty),
            _ if may_break => "break;".into(),
            _ => "sum++;".into(),
        }
    }

    fn callee(&mut self, suits: impl Fn(&Function) -> bool) -> Option<Function> {
        self.calls_left.checked_sub(1)?;
        let suitable: Vec<_> = self.functions.iter().filter(|it| suits(it)).collect();
        let function = self.random.choice(suitable)?.clone();
        self.calls_left -= 1;
        Some(function)
    }

    /// The result and an `out` argument are new variables, since the order of copying back is not specified.
    fn call(&mut self, function: &Function) -> String {
        let (mut text, mut arguments) = (String::new(), Vec::new());
        for &(qualifier, ty) in &function.parameters {
            if qualifier == "inout" && self.candidates(ty, true).is_empty() {
                text += &(self.declaration(ty) + "\n");
            }
            arguments.push(match qualifier {
                "inout" => self.place(ty, true),
                "out" => self.new_name(),
                _ => self.value(ty, 1),
            });
        }
        if let (Some(("out", ty)), Some(name)) = (function.parameters.last(), arguments.last()) {
            text += &format!("{ty} {name};\n");
            self.declare(name, ty, true);
        }
        let (ty, name) = (function.result, self.new_name());
        self.declare(&name, ty, true);
        format!("{text}{ty} {name} = {}({});\n", function.name, arguments.join(", "))
    }
}
