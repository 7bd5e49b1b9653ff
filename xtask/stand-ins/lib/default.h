#ifndef SIZE
#define SIZE 2
#endif
const int two = 2;
