// ThreadSanitizer takes clone() for a fork. But the child that QProcess makes shares the caller's memory, and
// leaves that thread's locks unseen from then on, which gives false races. This goes past the sanitizer.

extern "C" int libcClone(int (*)(void*), void*, int, void*, ...) asm("__clone");

extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, void* parent, void* local,
                     void* child) {
    return libcClone(run, stack, flags, argument, parent, local, child);
}
