#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_debug_printf : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 32) in;
struct Vertex { vec3 position; f16vec2 uv; u8vec4 color; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Vertices { Vertex at[]; };
layout(buffer_reference, std430) buffer Node { Node next; Vertices vertices; int64_t weight; };
layout(push_constant) uniform Push { Node first; uvec2 address; };

Node skip(Node node, inout Node last) { last = node; return node.next + 2; }

void main() {
    Node node = first, last;
    while (uint64_t(node) != 0ul) node = skip(node, last);
    Vertex vertex = Vertices(address).at[gl_SubgroupInvocationID];
    vertex.uv = vertex.uv * 0.5hf + f16vec2(vertex.color.xy);
    last.vertices.at[1] = vertex;
    last.next.vertices.at[2].color.wy = u8vec2(int16_t(-2), uvec2(node).x);
    last.weight = (node - last) + subgroupAdd(1) + subgroupClusteredMax(gl_SubgroupID, 4) + subgroupBallotBitCount(gl_SubgroupLtMask);
    if (subgroupElect() && subgroupAllEqual(vertex.position)) debugPrintfEXT("at %v3f\n", subgroupQuadSwapDiagonal(vertex.position));
    subgroupBarrier();
    last.weight += subgroupShuffleUp(subgroupBroadcast(address.x, 1), 1);
}
