#include "default.h"
#ifdef OUTER
#include "outer.h"
#endif
#ifdef SEARCHED
#include <searched.h>
#include "/searched.h"
#endif
