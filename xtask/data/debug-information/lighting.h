// Lumière, 光.
struct Light { vec3 direction; float power[2]; };

#define SQUARE(x) ((x) * (x))

float brightness(Light light, vec3 normal, inout int calls) {
    calls++;
    float facing = dot(light.direction,
                       normal);
    return SQUARE(facing) * light.power[0];
}
