#if -1 > 0u
compared as unsigned
#endif
#if 1 << 62 > 0 && 'a' == 97
in 64 bits
#endif
#if 0 && 1 / 0 || (1 ? -1 : 0u) > 0
unevaluated operands still give their type
#endif
