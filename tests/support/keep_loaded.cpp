/// Linked into the programs under the sanitizers, which can name only libraries that are still loaded at
/// exit.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
