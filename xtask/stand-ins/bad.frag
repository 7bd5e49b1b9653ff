#version 450
void main() {
    missing = 1;
}
