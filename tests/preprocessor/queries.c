#if __has_include(<stddef.h>) && !__has_include("absent.h")
headers
#endif
builtins __has_builtin(__builtin_clz) __has_builtin(__builtin_offsetof) __has_builtin(__builtin_nothing)
attributes __has_attribute(__packed__) __has_attribute(overloadable) __has_c_attribute(nodiscard)
