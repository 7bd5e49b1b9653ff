#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(binding = 0) buffer Data { int values[]; };

#line 0
int zero() { int nothing = 0; return nothing; }
#line 2
                                                                      struct Far { int member; };
#line 500
int past_the_end(Far far) { int doubled = 2 * far.member; return doubled; }
#line 7 "generator.py"
void main() {
    values[0] = zero() + past_the_end(Far(values[1]));
}
