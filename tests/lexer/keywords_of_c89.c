// flags: -std=c89
inline restrict typeof asm bool __inline__ __typeof__ _Bool
