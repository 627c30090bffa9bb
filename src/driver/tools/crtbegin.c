/* `atexit` tells the executable and each shared library apart by this handle. */
__attribute__((visibility("hidden"))) void *__dso_handle = &__dso_handle;

__attribute__((weak)) void __cxa_finalize(void *);

/* Runs a library's exit handlers before `dlclose` takes their code away. */
__attribute__((destructor)) static void finalize(void) {
    if (__cxa_finalize)
        __cxa_finalize(__dso_handle);
}
