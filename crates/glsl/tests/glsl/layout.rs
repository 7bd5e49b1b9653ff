use swizzle_glsl::layout::{Layouts, Rules};

use super::*;

/// The offsets and the size of a buffer block.
fn lay_out(layout: &str, members: &str) -> (Vec<u32>, u32) {
    let head = "#version 450\n#extension GL_EXT_scalar_block_layout : enable\nstruct K { vec2 ends[3]; int tag; };";
    let Compiled { module, diagnostics, .. } =
        compile(Vertex, &format!("{head} layout({layout}) buffer B {{ {members} }};"));
    assert_eq!(diagnostics, []);
    let (id, block) = module.types.structs().find_map(|(id, it)| Some((id, it.block?))).unwrap();
    let layout = Layouts::new(&module.types).structure(id, Rules::new(block.packing.unwrap()));
    (layout.members.iter().map(|it| it.offset).collect(), layout.size)
}

#[test]
fn members_lie_where_the_rules_put_them() {
    for (layout, members, offsets, size) in [
        ("std140", "vec3 a, b, c;", &[0, 16, 32][..], 48),
        ("std140", "vec3 a[100];", &[0], 1600),
        ("std140", "float depth; mat3x2 warp; vec2 shift;", &[0, 16, 64], 80),
        ("std140", "K k; int after;", &[0, 64], 80),
        ("std430", "K k; int after;", &[0, 32], 40),
        ("std430, row_major", "float a; mat3x2 m; float b;", &[0, 16, 48], 64),
        ("std430", "float a; dvec3 d; double e; float f[2][3];", &[0, 32, 56, 64], 96),
        (
            "std430",
            "float a; layout(offset = 16) float b; layout(align = 32) float c;",
            &[0, 16, 32],
            36,
        ),
        ("scalar", "float a; vec3 b; mat3 c; double d;", &[0, 4, 16, 56], 64),
    ] {
        assert_eq!(lay_out(layout, members), (offsets.to_vec(), size), "{layout}: {members}");
    }
}
