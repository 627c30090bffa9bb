#define ZERO 0
#if ZERO
#bad directive in dead text, with an unmatched '
#elif defined ZERO && !defined(OTHER) && UNDEFINED == 0
chosen
#elif 1 / 0
#else
#endif
#ifdef OTHER
#elifndef OTHER
also chosen
#endif
