#if // expect-error
#endif
#if (1 // expect-error
#endif
#if 1 ? 2 // expect-error
#endif
#if 1 2 // expect-error
#endif
#if "text" // expect-error
#endif
#if 1.5 // expect-error
#endif
#if MISSING(1) // expect-error
#endif
#if 1 % 0 // expect-error
#endif
#if defined 3 // expect-error
#endif
#if defined(X // expect-error
#endif
#if __has_builtin(3) // expect-error
#endif
#if 0 && 1 / 0
#elif 1
#elif never evaluated (
#endif
