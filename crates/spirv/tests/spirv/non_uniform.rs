//! `nonuniformEXT` reaches the operand through which a resource is accessed.

use spirv::Capability::*;
use spirv::Decoration::NonUniform;

use super::*;

fn bindless(declarations: &str, body: &str) -> Program {
    let text = format!(
        "#version 460
        #extension GL_EXT_nonuniform_qualifier : require
        #extension GL_KHR_shader_subgroup_ballot : require
        layout(location = 0) flat in int i;
        layout(location = 0) out vec4 o;
        layout(binding = 0) uniform sampler2D maps[];
        vec4 at(sampler2D map) {{ return texture(map, vec2(0)); }}
        {declarations}
        void main() {{ {body} }}"
    );
    try_build(&text, Stage::Fragment, Target::Vulkan { minor: 2 }, Options::default()).unwrap()
}

/// For each such instruction, whether its operand at `position` is marked.
fn marked_operands(program: &Program, op: Op, position: usize) -> Vec<bool> {
    program.all(op).map(|it| program.is_decorated(it[position], NonUniform)).collect()
}

fn is_lookup_marked(declarations: &str, statements: &str, index: &str) -> bool {
    let program =
        bindless(declarations, &format!("{statements} o = texture(maps[{index}], vec2(0));"));
    let marked = marked_operands(&program, Op::ImageSampleImplicitLod, 2) == [true];
    assert_eq!(program.has(SampledImageArrayNonUniformIndexing), marked, "{statements} {index}");
    marked
}

#[test]
fn the_mark_follows_the_index_wherever_it_goes() {
    let ways = [
        ("", "", "nonuniformEXT(i) * 2 + 1"),
        ("", "nonuniformEXT int k = i;", "k"),
        ("", "int k = nonuniformEXT(i); k++;", "k"),
        ("", "int k = 0, next = 0; while (k < i) { k = next; next += nonuniformEXT(i); }", "k"),
        ("", "ivec2 pair = ivec2(0, nonuniformEXT(i));", "pair.y"),
        ("", "", "i > 0 ? nonuniformEXT(i) / 2 : 0"),
        ("layout(location = 1) nonuniformEXT flat in int k;", "", "k"),
        ("nonuniformEXT int f() { return i; }", "", "f()"),
        ("nonuniformEXT int f(); int f() { return i; }", "", "f()"),
        ("int f() { return nonuniformEXT(i); }", "", "f()"),
        ("int f(int k) { return k; }", "", "f(nonuniformEXT(i))"),
        ("void f(nonuniformEXT out int k) { k = i; }", "int k; f(k);", "k"),
        ("void f(out int k) { k = nonuniformEXT(i); }", "int k; f(k);", "k"),
        (
            "int g; void put(int k) { g = k; } int get() { return g; }",
            "put(nonuniformEXT(i));",
            "get()",
        ),
        ("struct S { nonuniformEXT int k; };", "S s = S(i);", "s.k"),
        ("struct S { int k; };", "S s = S(nonuniformEXT(i)), t = s;", "t.k"),
        ("layout(binding = 1) buffer B { int table[]; };", "", "table[nonuniformEXT(i)]"),
    ];
    for (declarations, statements, index) in ways {
        assert!(is_lookup_marked(declarations, statements, index), "{declarations} {statements}");
    }
}

#[test]
fn a_uniform_index_beside_a_marked_one_stays_unmarked() {
    let ways = [
        ("", "int k = i; int other = nonuniformEXT(k);", "k"),
        ("struct S { int a, b; };", "S s; s.a = nonuniformEXT(i); s.b = i;", "s.b"),
        ("int f(int k) { return k; }", "f(nonuniformEXT(i));", "f(i)"),
        ("layout(binding = 1) buffer B { int k; };", "k = nonuniformEXT(i);", "k"),
        ("", "", "subgroupBroadcastFirst(nonuniformEXT(i))"),
        ("int g; void unused() { g = nonuniformEXT(i); }", "g = i;", "g"),
    ];
    for (declarations, statements, index) in ways {
        assert!(!is_lookup_marked(declarations, statements, index), "{declarations} {statements}");
    }
}

#[test]
fn the_mark_goes_into_a_function_with_an_index_or_a_sampler() {
    let ways = [
        ("", "o = at(maps[nonuniformEXT(i)]);"),
        ("", "o = at(nonuniformEXT(maps[i]));"),
        ("vec4 f(sampler2D map) { return at(map); }", "o = f(maps[nonuniformEXT(i)]);"),
        ("vec4 f(sampler2D map) { return at(nonuniformEXT(map)); }", "o = f(maps[i]);"),
        ("vec4 f(int k) { return at(maps[k]); }", "o = f(nonuniformEXT(i));"),
        ("vec4 f(nonuniformEXT int k) { return at(maps[k]); }", "o = f(i);"),
    ];
    for (declarations, body) in ways {
        let program = bindless(declarations, body);
        assert_eq!(marked_operands(&program, Op::ImageSampleImplicitLod, 2), [true], "{body}");
        assert!(program.has(SampledImageArrayNonUniformIndexing), "{body}");
    }
}

#[test]
fn each_kind_of_descriptor_is_marked_at_its_access_and_has_its_capability() {
    let separate = "uniform texture2D r[]; layout(binding = 2) uniform sampler s[]";
    let (image, buffer) =
        ("layout(r32i) uniform iimage2D r[]", "buffer B { int n; int all[]; } r[]");
    let (sampled, lookup) = (SampledImageArrayNonUniformIndexing, Op::ImageSampleImplicitLod);
    let (stored, written) =
        (StorageImageArrayNonUniformIndexing, StorageBufferArrayNonUniformIndexing);
    let kinds = [
        (separate, "texture(sampler2D(r[k], s[0]), vec2(0))", lookup, 2, sampled),
        (separate, "texture(sampler2D(r[0], s[k]), vec2(0))", lookup, 2, sampled),
        (separate, "texture(nonuniformEXT(sampler2D(r[i], s[0])), vec2(0))", lookup, 2, sampled),
        ("uniform sampler2D r[2]", "texelFetch(r[k], ivec2(0), 0)", Op::ImageFetch, 2, sampled),
        ("uniform sampler2D r[]", "textureSize(r[k], 0)", Op::ImageQuerySizeLod, 2, sampled),
        (image, "imageStore(r[k], ivec2(0), ivec4(0))", Op::ImageWrite, 0, stored),
        (image, "imageAtomicAdd(r[k], ivec2(0), 1)", Op::AtomicIAdd, 2, stored),
        (buffer, "atomicAdd(r[k].n, 1)", Op::AtomicIAdd, 2, written),
        (buffer, "r[k].all.length()", Op::ArrayLength, 2, written),
        (buffer, "r[k].all[3] = 1", Op::Store, 0, written),
        (
            "uniform B { vec4 n; } r[]",
            "o = r[k].n",
            Op::Load,
            2,
            UniformBufferArrayNonUniformIndexing,
        ),
        (
            "uniform samplerBuffer r[]",
            "texelFetch(r[k], 0)",
            Op::ImageFetch,
            2,
            UniformTexelBufferArrayNonUniformIndexing,
        ),
        (
            "layout(r32f) uniform imageBuffer r[]",
            "imageLoad(r[k], 0)",
            Op::ImageRead,
            2,
            StorageTexelBufferArrayNonUniformIndexing,
        ),
        (
            "layout(input_attachment_index = 0) uniform subpassInput r[]",
            "subpassLoad(r[k])",
            Op::ImageRead,
            2,
            InputAttachmentArrayNonUniformIndexing,
        ),
    ];
    for (declaration, access, op, position, capability) in kinds {
        let program = bindless(
            &format!("layout(binding = 1) {declaration};"),
            &format!("nonuniformEXT int k = i; {access};"),
        );
        assert_eq!(marked_operands(&program, op, position).last(), Some(&true), "{access}");
        assert!(program.has(ShaderNonUniform) && program.has(capability), "{access}");
    }
}
