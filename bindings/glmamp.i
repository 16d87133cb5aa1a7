/* The low-level layer of every binding: all of glmamp.h, with each language's conversions in a file of its own. */
%module glmamp

%{
#include "glmamp.h"
%}

#if defined(SWIGR)
%include "r/typemaps.i"
#elif defined(SWIGJAVA)
%include "java/typemaps.i"
#endif

%include "glmamp.h"
