#version 450
// A byte-order mark, CRLF, and no end to the last line.
void main() {
    /* éé */ float size = 2.0;
    gl_PointSize = size; }