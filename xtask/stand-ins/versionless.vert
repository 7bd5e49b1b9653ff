void main() { gl_Position = vec4(1); }
