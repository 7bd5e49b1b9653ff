#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8, local_size_y = 2) in;
struct Cell { bool alive; bvec3 seen; mat2x3 frame; float history[40]; };
layout(std140, binding = 0, row_major) uniform Before { Cell before[2]; };
layout(std430, binding = 1) coherent buffer After { Cell after; uint counter; ivec4 lanes; float rest[]; };
layout(push_constant) uniform Push { int mode; } push;
shared uint tally[16];
const float WEIGHTS[4] = float[](0.5, 0.25, 0.125, 0.125);
float seed = float(push.mode) * 2.0;
float zeros[100];

int classify(int n) {
    switch (n) {
    case -1:
    case 0: int doubled = n * 2; n += doubled;
    default: doubled = 7; if (n > 4) break; return doubled;
    case 9: { return 1; }
    }
    return n;
}

void split(in Cell cell, out vec2 low, inout ivec3 high) { low = cell.frame[push.mode].xy; high.zx += 1; }
float unfinished(bool b) { if (b) return 1.0; else return 2.0; }

void main() {
    Cell cell = before[push.mode];
    after = cell;
    dvec2 wide;
    split(after, wide.yx, lanes.wxy);
    [[unroll]] for (int i = 0; i < 4; i++) { if (i == push.mode) continue; seed += WEIGHTS[i]; }
    do { seed *= 0.5; if (seed < 0.1) break; } while (seed > 1.0 && rest[0]++ > 0.0);
    [[dont_unroll]] while (true) { if (atomicAdd(counter, 1u) > 3u || cell == after) break; }
    atomicCompSwap(tally[gl_LocalInvocationIndex], 1u, gl_WorkGroupSize.x);
    atomicMax(lanes.y, classify(rest.length()));
    barrier(); memoryBarrierShared(); groupMemoryBarrier(); memoryBarrier();
    mat3 m = mat3(cell.frame) + mat3(seed);
    m++; m *= m; m /= 2.0; m[push.mode].zx = -(m - 1.0)[1].xy;
    uint carry, high, low; float whole; int exponent;
    umulExtended(uaddCarry(counter, 3u, carry), 5u, high, low);
    precise float exact = modf(seed, whole) * frexp(seed, exponent) + whole;
    rest[1] = (push.mode > 0 ? exact : push.mode < -3 ? zeros[exponent] : float(wide.x)) + unfinished(cell.seen.y);
    rest[2] = (seed++, vec4(mat2(m)).w + seed.xxx[push.mode] + float(carry + high + low));
    lanes = lanes << 2u >> ivec4(1) ^ ~lanes % 3;
    after.seen = mix(cell.seen, not(cell.seen), lessThan(m[0], m[1]));
}
