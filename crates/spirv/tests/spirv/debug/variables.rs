//! Functions, scopes, variables and types.

use spirv::Capability;

use super::*;

impl Program {
    /// A type, with the offset in bytes of each member.
    fn type_text(&self, id: u32) -> String {
        let (op, it) = self.debug(id);
        match op {
            DebugOp::DebugTypeBasic => self.string(it[0]),
            DebugOp::DebugTypeVector | DebugOp::DebugTypeMatrix => {
                format!("{}x{}", self.type_text(it[0]), self.number(it[1]))
            }
            DebugOp::DebugTypeArray => {
                let lengths: Vec<_> = it[1..].iter().map(|&id| self.number(id)).collect();
                format!("{}{lengths:?}", self.type_text(it[0]))
            }
            DebugOp::DebugTypePointer => format!("&{}", self.type_text(it[0])),
            DebugOp::DebugTypeMember => {
                let offset = self.number(it[5]) / 8;
                format!("{}@{offset}: {}", self.string(it[0]), self.type_text(it[1]))
            }
            _ if it.len() == 9 => self.string(it[0]),
            _ => {
                let members: Vec<_> = it[9..].iter().map(|&id| self.type_text(id)).collect();
                format!("{} {{{}}}", self.string(it[0]), members.join(", "))
            }
        }
    }

    fn type_of_global(&self, name: &str) -> String {
        self.type_text(self.named(DebugOp::DebugGlobalVariable, name)[1])
    }

    /// The function, and the line of each block inside it.
    fn scope_text(&self, id: u32) -> String {
        match self.debug(id) {
            (DebugOp::DebugLexicalBlock, it) => {
                format!("{}/{}", self.scope_text(it[3]), self.number(it[1]))
            }
            (_, function) => self.string(function[0]),
        }
    }

    fn locals(&self) -> Vec<String> {
        let describe = |it: &[u32]| {
            let (name, ty, scope) =
                (self.string(it[0]), self.type_text(it[1]), self.scope_text(it[5]));
            let argument = it.get(7).map_or(String::new(), |&id| format!(" #{}", self.number(id)));
            format!(
                "{ty} {name} {}:{} in {scope}{argument}",
                self.number(it[3]),
                self.number(it[4])
            )
        };
        self.all_debug(DebugOp::DebugLocalVariable).into_iter().map(describe).collect()
    }
}

#[test]
fn locals_and_parameters_have_their_places_and_scopes() {
    let text = "void f(vec2 p, float, out int n) { n = 1; }
void main() {
  int a;
  for (int i = 0; i < 2; i++)
  { if (i > 0)
    { /* é */ mat2x3 a; } }
  switch (a) { case 1: bool b = true; }
  f(vec2(0), 1.0, a);
}";
    let program = compute(text, FULL);
    assert_eq!(
        program.locals(),
        [
            "floatx2 p 2:13 in f #1",
            "int n 2:31 in f #3",
            "int a 4:7 in main",
            "int i 5:12 in main/5",
            "floatx3x2 a 7:22 in main/5/7",
            "bool b 8:29 in main/8",
        ]
    );
    assert_eq!(program.all_debug(DebugOp::DebugDeclare).len(), 6);
}

#[test]
fn a_scope_ends_with_its_block() {
    let program = compute("void main() { int a = 1;\n{ int b = 2; }\na = 3; }", FULL);
    let scopes = program.all_debug(DebugOp::DebugScope);
    let scopes: Vec<_> = scopes.iter().map(|it| program.scope_text(it[0])).collect();
    assert_eq!(scopes, ["main", "main/3", "main"]);
}

#[test]
fn constants_have_their_values() {
    let program = compute("const int A = 70; void main() { const int b = A + 1; }", FULL);
    assert_eq!(program.number(program.named(DebugOp::DebugGlobalVariable, "A")[7]), 70);
    assert_eq!(program.number(program.all_debug(DebugOp::DebugValue)[0][1]), 71);
}

#[test]
fn what_the_code_does_not_use_takes_no_capability_and_no_memory() {
    let text = "const double PI = 3.14lf; shared int idle[9];
void main() { const double tau = 2 * PI; dvec2 unused; }";
    let program = compute(text, FULL);
    assert!(!program.has(Capability::Float64));
    assert_eq!(program.count(Op::Variable), 0);
    assert_eq!(program.type_of_global("PI"), "double");
    let idle = program.named(DebugOp::DebugGlobalVariable, "idle");
    assert_eq!(program.debug(idle[7]).0, DebugOp::DebugInfoNone);
}

#[test]
fn a_struct_has_the_offsets_of_each_buffer_that_it_is_in() {
    let text = "struct S { float a[2]; bool b; };
layout(binding = 0) uniform U { S s; } u;
layout(binding = 1) buffer B { S s; uvec2 rest[][3]; } b;
layout(binding = 2) uniform sampler2D textures[4];
void main() {}";
    let program = compute(text, FULL);
    assert_eq!(program.type_of_global("u"), "U {s@0: S {a@0: float[2], b@32: bool}}");
    assert_eq!(
        program.type_of_global("b"),
        "B {s@0: S {a@0: float[2], b@8: bool}, rest@16: uintx2[0, 3]}"
    );
    assert_eq!(program.type_of_global("textures"), "sampler2D[4]");
}

#[test]
fn a_specialized_length_is_the_constant_itself() {
    let program =
        compute("layout(constant_id = 0) const int N = 2; int a[N]; void main() {}", FULL);
    let constant = program.all(Op::SpecConstant).next().unwrap()[1];
    assert_eq!(program.all_debug(DebugOp::DebugTypeArray)[0][1], constant);
    assert_eq!(program.named(DebugOp::DebugGlobalVariable, "N")[7], constant);
}

#[test]
fn a_block_that_refers_to_itself_needs_no_forward_reference() {
    let text = "#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
layout(push_constant) uniform P { Node head; } p;
void main() { p.head.next.value = 1; }";
    let program = compute(text, FULL);
    assert_eq!(program.type_of_global("p"), "P {head@0: &Node {next@0: &Node, value@8: int}}");
    assert_eq!(program.count(Op::ExtInstWithForwardRefsKHR), 0);
}

#[test]
fn a_long_chain_of_references_does_not_overflow_the_stack() {
    let mut text = "#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer B0 { int value; };"
        .to_owned();
    for number in 1..=20_000 {
        text += &format!("layout(buffer_reference) buffer B{number} {{ B{} next; }};", number - 1);
    }
    text += "layout(push_constant) uniform P { B20000 head; } p; void main() {}";
    let program = compute(&text, SYMBOLS);
    assert!(program.type_of_global("p").starts_with("P {head@0: &B20000 {next@0: &B19999 {"));
}

#[test]
fn a_function_that_is_written_twice_is_described_twice() {
    let text = "layout(binding = 0, r32f) uniform image2D a;
layout(binding = 1, rgba8) uniform image2D b;
void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
void main() { clear(a); clear(b); }";
    let program = compute(text, FULL);
    let definitions = program.all_debug(DebugOp::DebugFunctionDefinition);
    let names: Vec<_> = definitions.iter().map(|it| program.scope_text(it[0])).collect();
    assert_eq!(names, ["main", "clear", "clear"]);
    assert_ne!(definitions[1][0], definitions[2][0]);
    let functions: Vec<_> = program.all(Op::Function).map(|it| it[1]).collect();
    assert_eq!(definitions.iter().map(|it| it[1]).collect::<Vec<_>>(), functions);
}
