precision highp float;
uniform float progress, ratio;
uniform sampler2D fromTexture, toTexture;
vec4 getFromColor(vec2 uv) { return texture2D(fromTexture, uv); }
vec4 getToColor(vec2 uv) { return texture2D(toTexture, uv); }
