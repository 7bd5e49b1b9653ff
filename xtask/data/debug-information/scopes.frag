#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.h"

layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
layout(constant_id = 0) const int LIGHTS = 3;
layout(binding = 0) uniform sampler2D albedo;
const vec2 CENTER = vec2(0.5);
float weights[2][LIGHTS];

vec4 look(sampler2D image, const vec2 at) { return texture(image, at); }

void main() {
    int calls = 0;
    const float threshold = 0.25;
    for (int i = 0; i < LIGHTS; i++) {
        Light light = Light(normal.zyx, float[](1.0, 2.0));
        float weight = brightness(light, normal, calls);
        if (weight > threshold && brightness(light, -normal, calls) < weight) {
            bool calls = weight > 1.0;
            weights[int(calls)][i] = weight;
            continue;
        }
        switch (i) {
        case 0:
            mat2x3 basis = mat2x3(weight);
            weights[0][i] = basis[1].y;
            break;
        default:
            discard;
        }
    }
    color = look(albedo, CENTER)
          * weights[0][0];
}
