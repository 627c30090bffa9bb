#define JOIN(a, b) a ## b
#define THREE(a, b, c) a ## b ## c
#define ab found
JOIN(a, b) JOIN(, b) JOIN(a, ) [JOIN(,)] THREE(1, , 3)
JOIN(<, <=) JOIN(L, "wide") JOIN(1e, +)
