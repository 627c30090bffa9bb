#else // expect-error
#elif 1 // expect-error
#endif // expect-error
#if 1
#else
#else // expect-error
#endif
#ifdef X // expect-error
