// Other threads may be inside a call while the host exits, so the library never takes itself apart. The linker sends
// here whatever would, and keeps the library loaded after dlclose, so that what it holds is reused and not leaked.
extern "C" {

// Registers the destructor of a static object, or an exit handler.
int __wrap___cxa_atexit(void (* /*handler*/)(void*), void* /*argument*/, void* /*library*/) { return 0; }

// OpenBLAS's destructor calls this to clear its table of kernels.
void __wrap_gotoblas_dynamic_quit() {}
}
