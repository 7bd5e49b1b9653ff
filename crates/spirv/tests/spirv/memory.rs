//! Memory qualifiers, and the operands that say how memory is accessed.

use spirv::Decoration::{
    Aliased, AliasedPointer, Coherent, NonReadable, NonWritable, Restrict, RestrictPointer,
    Volatile,
};
use spirv::{ImageOperands, MemorySemantics};

use super::*;

fn with_references(declarations: &str, body: &str) -> Program {
    let text = format!(
        "#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Cell {{ uint n; }};
        layout(push_constant) uniform Push {{ Cell root; }};
        {declarations}
        void main() {{ {body} }}"
    );
    build(&text, Stage::Compute)
}

#[test]
fn what_holds_a_reference_is_restrict_or_aliased_as_declared() {
    let counts = |declarations, body| {
        let program = with_references(declarations, body);
        [Restrict, Aliased, RestrictPointer, AliasedPointer].map(|it| program.decorations(it).len())
    };
    assert_eq!(counts("", "restrict Cell a = root; Cell b = a;"), [0, 0, 1, 1]);
    assert_eq!(counts("restrict Cell all[2];", "all[0] = root;"), [0, 0, 1, 0]);
    assert_eq!(counts("void f(restrict Cell a) {}", "f(root);"), [1, 0, 1, 0]);
    assert_eq!(counts("void f(Cell a) {}", "f(root);"), [0, 1, 0, 1]);
}

#[test]
fn a_coherent_or_volatile_reference_makes_its_block_so() {
    let counts = |qualifier| {
        let program = with_references("", &format!("{qualifier} Cell a = root; a.n = 1u;"));
        [Coherent, Volatile].map(|it| program.decorations(it).len())
    };
    assert_eq!(["", "coherent", "volatile"].map(counts), [[0, 0], [1, 0], [1, 1]]);
}

#[test]
fn a_reference_with_a_binding_and_no_name_is_no_descriptor() {
    let program = with_references("layout(binding = 2, buffer_reference) buffer B { int x; };", "");
    assert_eq!(program.decorations(Decoration::Binding), []);
}

#[test]
fn a_buffer_and_an_image_parameter_keep_their_qualifiers() {
    let declarations = "layout(binding = 0) restrict readonly buffer B { vec4 x; } data;
        layout(binding = 1, rgba8) uniform coherent image2D target;
        void put(coherent writeonly image2D image) { imageStore(image, ivec2(0), data.x); }";
    let program = fragment(declarations, "put(target);");
    let on_buffer =
        [Restrict, NonWritable, Coherent].map(|it| program.decoration_of("data", it).is_some());
    assert_eq!(on_buffer, [true, true, false]);
    let on_parameter = [Coherent, NonReadable].map(|it| program.marked(Op::FunctionParameter, it));
    assert_eq!(on_parameter, [[true], [true]]);
}

#[test]
fn an_integer_texel_says_its_sign_where_the_version_can() {
    let text = "#version 450
        layout(binding = 0, r32i) uniform iimage1D a; layout(binding = 1, r32ui) uniform uimage1D b;
        void main() { imageLoad(a, 0); imageLoad(b, 0); }";
    let flags = |minor| {
        let program = try_build(text, Stage::Compute, Target::Vulkan { minor }, Options::default());
        program.unwrap().all(Op::ImageRead).map(|it| it.get(4).copied()).collect::<Vec<_>>()
    };
    assert_eq!(flags(1), [None, None]);
    let extended = [ImageOperands::SIGN_EXTEND, ImageOperands::ZERO_EXTEND];
    assert_eq!(flags(2), extended.map(|it| Some(it.bits())));
}

#[test]
fn a_barrier_for_all_memory_orders_atomic_counters() {
    let text = "#version 450
        layout(binding = 0) uniform atomic_uint counter; void main() { memoryBarrier(); }";
    let program = try_build(text, Stage::Compute, Target::OpenGl, Options::default()).unwrap();
    let semantics = program.all(Op::MemoryBarrier).next().unwrap()[1];
    let bits = program.all(Op::Constant).find(|it| it[1] == semantics).unwrap()[2];
    assert!(
        MemorySemantics::from_bits_retain(bits).contains(MemorySemantics::ATOMIC_COUNTER_MEMORY)
    );
}
