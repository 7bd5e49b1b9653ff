//! Generates compute programs whose results the specification fixes exactly.
//!
//! Floating-point values stay small whole numbers, so rounding and contraction can't differ. Every index is in
//! range. Only `next()` has a side effect inside an expression, and only one `next()` stands in a statement.

use std::fmt::Write;

use fastrand::Rng;

/// The length of the buffer that holds a program's inputs and, at its end, its results.
pub const WORDS: usize = 96;
const FUNCTIONS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Base {
    Int,
    Uint,
    Float,
    Double,
}

const BASES: [Base; 4] = [Base::Int, Base::Uint, Base::Float, Base::Double];

impl Base {
    fn prefix(self) -> &'static str {
        ["i", "u", "", "d"][self as usize]
    }

    fn name(self, width: usize) -> String {
        match width {
            1 => ["int", "uint", "float", "double"][self as usize].to_owned(),
            _ => format!("{}vec{width}", self.prefix()),
        }
    }

    /// The base of the vectors that the function `f{index}` takes.
    fn of_function(index: usize) -> Self {
        [Base::Int, Base::Float, Base::Double][index]
    }

    fn is_real(self) -> bool {
        matches!(self, Base::Float | Base::Double)
    }
}

struct Generator {
    random: Rng,
    text: String,
    /// How many of the functions `f0`, `f1`, … are declared.
    functions: usize,
    in_loop: bool,
    /// Whether the statement in hand may still call `next()`.
    may_step: bool,
}

const DECLARATIONS: &str = "#version 450
layout(local_size_x = 1) in;
struct State { ivec4 iv[2]; uvec4 uv[2]; vec4 v[2]; dvec4 dv[2]; mat4 m; dmat4 dm; };
layout(std140, binding = 0, row_major) buffer Memory { State stored; };
layout(std430, binding = 1) buffer Io { int io[]; };
State state;
int steps = 0;
int next() { return steps++; }
#define WRAP(x) (mod(x, 16.0) - 8.0)
void mix_in(int at, ivec4 a) { io[at] = ((a.x * 31 + a.y) * 31 + a.z) * 31 + a.w; }
void report(int at, State s) {
    for (int k = 0; k < 2; k++) {
        mix_in(at++, s.iv[k]); mix_in(at++, ivec4(s.uv[k])); mix_in(at++, ivec4(s.v[k])); mix_in(at++, ivec4(s.dv[k]));
    }
    for (int k = 0; k < 4; k++) { mix_in(at++, ivec4(s.m[k])); mix_in(at++, ivec4(s.dm[k])); }
}
ivec4 read(int at) { return ivec4(io[at], io[at + 1], io[at + 2], io[at + 3]); }
State load(int at) {
    ivec4 a = read(at), b = read(at + 4), c = read(at + 8);
    return State(ivec4[](a, b), uvec4[2](uvec4(c), uvec4(a)), vec4[](vec4(b), vec4(c)), dvec4[](dvec4(a), dvec4(c)),
                 mat4(a, b, c, a - c), dmat4(c, b - a, a, b));
}
";

pub fn generate(seed: u64) -> String {
    let text = DECLARATIONS.to_owned();
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        text,
        functions: 0,
        in_loop: false,
        may_step: false,
    };
    for index in 0..FUNCTIONS {
        let ty = Base::of_function(index).name(2);
        generator
            .line(&format!("void f{index}(inout {ty} a, out {ty} b, State local) {{\nb = a.yx;"));
        generator.statements(2, 1);
        let value = generator.bounded(Base::of_function(index), 2, 2);
        generator.line(&format!("a += {value};\n}}"));
        generator.functions += 1;
    }
    generator.line("void body(inout State local) {");
    generator.statements(8, 2);
    generator.line("}\nvoid main() {\nState local = load(0);\nstate = load(12);\nstored = load(24);\nbody(local);");
    generator
        .line("report(40, local);\nreport(56, state);\nreport(72, stored);\nio[88] = steps;\n}");
    generator.text
}

impl Generator {
    fn line(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn statements(&mut self, count: usize, depth: u32) {
        (0..count).for_each(|_| self.statement(depth));
    }

    fn block(&mut self, head: &str, depth: u32, tail: &str) {
        self.line(&format!("{head} {{"));
        let count = self.random.usize(1..4);
        self.statements(count, depth - 1);
        self.line(&format!("}}{tail}"));
    }

    fn statement(&mut self, depth: u32) {
        self.may_step = true;
        match self.random.u32(..if depth == 0 { 11 } else { 17 }) {
            0..=5 => self.assignment(),
            6 => self.matrix_assignment(),
            7 | 8 if self.functions > 0 => self.call(),
            7 | 8 => self.assignment(),
            9 => {
                let copy = self.pick(&[
                    "stored = local;",
                    "local.dv = stored.dv;",
                    "state.m = stored.m;",
                    "stored.v = state.v;",
                ]);
                self.line(copy);
            }
            10 => {
                let jump = if self.in_loop { self.pick(&["break", "continue"]) } else { "return" };
                let (rare, condition) =
                    (if self.in_loop { "" } else { "io[0] < 3 && " }, self.condition(2));
                self.line(&format!("if ({rare}{condition}) {jump};"));
            }
            11..=13 => self.branches(depth),
            14 | 15 => self.repetition(depth),
            _ => self.switch(depth),
        }
    }

    fn branches(&mut self, depth: u32) {
        for keyword in ["if", "else if"].into_iter().take(self.random.usize(1..3)) {
            let condition = self.condition(2);
            self.block(&format!("{keyword} ({condition})"), depth, "");
        }
        if self.random.bool() {
            self.block("else", depth, "");
        }
    }

    fn repetition(&mut self, depth: u32) {
        let outer = std::mem::replace(&mut self.in_loop, true);
        let bound = format!("(io[{}] & 3)", self.random.u32(..36));
        match self.random.u32(..3) {
            0 => self.block(&format!("for (int n = 0; n < {bound}; ++n)"), depth, ""),
            1 => self.block(&format!("{{ int n = {bound}; while (n-- > 0)"), depth, " }"),
            _ => self.block("{ int n = 0; do", depth, &format!(" while (++n < {bound}); }}")),
        }
        self.in_loop = outer;
    }

    fn switch(&mut self, depth: u32) {
        let selector = self.value(Base::Int, 1, 1);
        self.line(&format!("switch ({selector} & 3) {{"));
        let mut labels = ["case 0:", "case 1: case 5:", "default:", "case 2:"];
        self.random.shuffle(&mut labels);
        for label in labels.into_iter().take(self.random.usize(2..5)) {
            let tail = self.pick(&["", " break;", " break;"]);
            self.block(label, depth, tail);
        }
        self.line("}");
    }

    fn assignment(&mut self) {
        let (base, width) = (self.pick(&BASES), self.random.usize(1..5));
        let owner = self.owner();
        let target = self.place(owner, base, width, true);
        let value = self.bounded(base, width, 3);
        let line = match (self.random.u32(..8), base.is_real()) {
            (0, _) => format!("{target}{};", self.pick(&["++", "--"])),
            (1 | 2, false) => format!("{target} {} {value};", self.pick(&["*=", "^=", "|="])),
            _ => format!("{target} {} {value};", self.pick(&["=", "=", "+=", "-="])),
        };
        self.line(&line);
    }

    fn matrix_assignment(&mut self) {
        let base = self.pick(&[Base::Float, Base::Double]);
        let (owner, prefix) = (self.owner(), base.prefix());
        let (a, b) = (self.matrix(base, 4, 4), self.matrix(base, 4, 4));
        let value = match self.random.u32(..4) {
            0 => format!("{a} * {b}"),
            1 => format!("matrixCompMult({a}, {b}) - {}", self.bounded(base, 1, 1)),
            2 => format!("{prefix}mat4({} * {})", self.matrix(base, 2, 3), self.matrix(base, 3, 2)),
            _ => format!("-{a} + {b}"),
        };
        self.line(&format!("{{ {prefix}mat4 t = {value}; for (int c = 0; c < 4; c++) {owner}.{prefix}m[c] = WRAP(t[c]); }}"));
    }

    /// The two written arguments belong to different owners, since the order of copying back is not specified.
    fn call(&mut self) {
        let index = self.random.usize(..self.functions);
        let base = Base::of_function(index);
        let (a, b) = (self.place("local", base, 2, true), self.place("state", base, 2, true));
        let (a, b) = if self.random.bool() { (a, b) } else { (b, a) };
        let owner = self.owner();
        self.line(&format!("f{index}({a}, {b}, {owner});"));
    }

    fn owner(&mut self) -> &'static str {
        self.pick(&["local", "state", "stored"])
    }

    fn index(&mut self, length: u32) -> String {
        match self.random.u32(..4) {
            0 if std::mem::take(&mut self.may_step) => format!("next() % {length}"),
            0 | 1 => format!("io[{}] % {length}", self.random.u32(..36)),
            _ => self.random.u32(..length).to_string(),
        }
    }

    fn swizzle(&mut self, from: usize, width: usize, distinct: bool) -> String {
        let mut letters: Vec<_> = self.pick(&["xyzw", "rgba", "stpq"]).chars().take(from).collect();
        self.random.shuffle(&mut letters);
        (0..width).map(|at| if distinct { letters[at] } else { self.pick(&letters) }).collect()
    }

    fn place(&mut self, owner: &str, base: Base, width: usize, written: bool) -> String {
        let mut text = match base.is_real() && self.random.u32(..3) == 0 {
            true => format!("{owner}.{}m[{}]", base.prefix(), self.index(4)),
            false => format!("{owner}.{}v[{}]", base.prefix(), self.index(2)),
        };
        let mut lanes = 4;
        if self.random.u32(..3) == 0 {
            lanes = self.random.usize(width.max(2)..5);
            text = format!("{text}.{}", self.swizzle(4, lanes, written));
        }
        match self.random.bool() {
            true if width == 1 => format!("{text}[{}]", self.index(lanes as u32)),
            true if width == lanes => text,
            _ => format!("{text}.{}", self.swizzle(lanes, width, written)),
        }
    }

    /// A value that is small if it is a floating-point one.
    fn bounded(&mut self, base: Base, width: usize, depth: u32) -> String {
        let value = self.value(base, width, depth);
        if base.is_real() { format!("WRAP({value})") } else { value }
    }

    fn matrix(&mut self, base: Base, columns: usize, rows: usize) -> String {
        let ty = format!("{}mat{columns}x{rows}", base.prefix());
        match self.random.u32(..4) {
            0 => format!("{ty}({})", self.bounded(base, 1, 0)),
            1 => format!(
                "outerProduct({}, {})",
                self.bounded(base, rows, 0),
                self.bounded(base, columns, 0)
            ),
            2 => format!("{ty}(transpose({}.{}m))", self.owner(), base.prefix()),
            _ => format!("{ty}({}.{})", self.owner(), self.pick(&["m", "dm"])),
        }
    }

    fn value(&mut self, base: Base, width: usize, depth: u32) -> String {
        let ty = base.name(width);
        let Some(depth) = depth.checked_sub(1) else {
            let owner = self.owner();
            return match self.random.u32(..6) {
                0 => format!("{ty}({})", self.random.u32(..9)),
                _ => self.place(owner, base, width, false),
            };
        };
        match self.random.u32(..10) {
            0..=2 => {
                let integer = ["+", "-", "*", "&", "|", "^"];
                let operator = self.pick(if base.is_real() { &integer[..3] } else { &integer });
                let widths = self.pick(&[(width, width), (width, 1), (1, width)]);
                format!(
                    "({} {operator} {})",
                    self.bounded(base, widths.0, depth),
                    self.bounded(base, widths.1, depth)
                )
            }
            3 => format!(
                "({} ? {} : {})",
                self.condition(depth),
                self.value(base, width, depth),
                self.value(base, width, depth)
            ),
            4 => {
                let from = self.pick(&BASES);
                let value = self.value(from, width, depth);
                if from.is_real() {
                    format!("{ty}(abs({value}))")
                } else {
                    format!("{ty}({value} & {}(31))", from.name(1))
                }
            }
            5 if width > 1 => {
                let first = self.random.usize(1..width);
                format!(
                    "{ty}({}, {})",
                    self.value(base, first, depth),
                    self.value(base, width - first, depth)
                )
            }
            6 => {
                let from = self.random.usize(2..5);
                format!("{}.{}", self.value(base, from, depth), self.swizzle(from, width, false))
            }
            7 if base.is_real() && width > 1 => {
                let other = self.random.usize(2..5);
                match (self.bounded(base, other, depth), self.random.bool()) {
                    (vector, true) => format!("({} * {vector})", self.matrix(base, other, width)),
                    (vector, false) => format!("({vector} * {})", self.matrix(base, width, other)),
                }
            }
            7 if !base.is_real() => {
                let operator = self.pick(&["<<", ">>", "/"]);
                format!(
                    "({} {operator} {}({}))",
                    self.value(base, width, depth),
                    base.name(1),
                    self.random.u32(1..6)
                )
            }
            8 => format!(
                "{}({}, {})",
                self.pick(&["min", "max"]),
                self.value(base, width, depth),
                self.value(base, 1, depth)
            ),
            _ => format!("(-{})", self.value(base, width, depth)),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let (base, width, inner) =
            (self.pick(&BASES), self.random.usize(2..5), depth.saturating_sub(1));
        match self.random.u32(..if depth == 0 { 4 } else { 6 }) {
            0 | 1 => {
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!(
                    "({} {operator} {})",
                    self.value(base, 1, inner),
                    self.value(base, 1, inner)
                )
            }
            2 => format!(
                "any(lessThan({}, {}))",
                self.value(base, width, inner),
                self.value(base, width, inner)
            ),
            3 => {
                let member = self.pick(&["", ".m", ".dv", ".iv[0]"]);
                format!("(local{member} {} stored{member})", self.pick(&["==", "!="]))
            }
            4 => format!("!{}", self.condition(inner)),
            _ => format!(
                "({} {} {})",
                self.condition(inner),
                self.pick(&["&&", "||", "^^"]),
                self.condition(inner)
            ),
        }
    }
}
