//! A swizzle costs at most one instruction, and a swizzled store touches only its own lanes.

use super::*;

fn shuffles(body: &str) -> Vec<Vec<u32>> {
    fragment("", body).all(Op::VectorShuffle).map(|operands| operands[4..].to_vec()).collect()
}

#[test]
fn a_chain_is_one_shuffle_and_an_identity_is_none() {
    assert!(shuffles("o = v.wzyx.wzyx;").is_empty());
    assert!(shuffles("o.xyzw = v.rgba;").is_empty());
    assert_eq!(shuffles("o = vec4(v.zyx.yx, 0, 1);"), [[1, 2]]);
    assert_eq!(shuffles("o = (v + v).wzyx.xxyy.wzyx;"), [[2, 2, 3, 3]]);
}

#[test]
fn a_constant_index_is_a_swizzle() {
    assert_eq!(
        fragment("", "o[1] = v[2] + (v * v)[3] + v.wzy[1];"),
        fragment("", "o.y = v.z + (v * v).w + v.z;")
    );
}

#[test]
fn a_swizzle_of_a_constant_is_folded() {
    assert_eq!(
        fragment("const vec4 C = vec4(1, 2, 3, 4);", "o = C.wwyx;"),
        fragment("", "o = vec4(4, 4, 2, 1);")
    );
}

#[test]
fn a_store_reads_nothing() {
    let sink = "layout(binding = 0) writeonly buffer Sink { uvec4 some; uvec3 every; };";
    let some = fragment(sink, "some.wy = uvec2(5u, 6u);");
    assert_eq!((some.count(Op::Load), some.count(Op::Store)), (0, 2));
    let every = fragment(sink, "every.zxy = uvec3(1u, 2u, 3u);");
    assert_eq!((every.count(Op::Load), every.count(Op::Store)), (0, 1));
    assert_eq!(every.all(Op::VectorShuffle).next().unwrap()[4..], [1, 2, 0]);
}

#[test]
fn an_update_of_shared_memory_reads_only_its_own_lanes() {
    let program = fragment("layout(binding = 0) buffer Data { vec4 data; };", "data.wy += 1.0;");
    let float = program.all(Op::TypeFloat).next().unwrap()[0];
    assert_eq!(program.all(Op::Load).map(|operands| operands[0]).collect::<Vec<_>>(), [float; 2]);
}

#[test]
fn a_swizzled_scalar_is_spread() {
    let program = fragment("", "float s = v.x; o = s.xxxx.wzyx;");
    assert_eq!((program.count(Op::VectorShuffle), program.count(Op::CompositeConstruct)), (0, 1));
}
