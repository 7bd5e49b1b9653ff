#version 450
layout(local_size_x_id = 0, local_size_y = 4) in;
layout(constant_id = 1) const int COUNT = 3;
layout(constant_id = 2) const bool FAST = true;
layout(constant_id = 3) const float GAIN = 1.5;
layout(constant_id = 4) const double UNUSED = 2.5;
const uint TWICE = uint(COUNT) * 2u + 1u;
const ivec3 SIZE = ivec3(COUNT, ivec2(COUNT, 2).yx);
const int CHOSEN = FAST && COUNT > 2 ? SIZE.z : -COUNT;
shared float scratch[TWICE][gl_WorkGroupSize.x];
layout(std430, binding = 0) buffer Data { float head[COUNT]; } data;

float first(float values[COUNT]) { return values[0]; }

void main() {
    float local[COUNT];
    for (int i = 0; i < local.length(); i++) local[i] = GAIN * float(CHOSEN + SIZE[i]);
    scratch[0][gl_LocalInvocationID.x] = first(local);
    data.head[0] = scratch[0][0] * float(gl_WorkGroupSize.y);
}
