// flags: -std=c23
inline restrict typeof asm bool nullptr constexpr alignas
