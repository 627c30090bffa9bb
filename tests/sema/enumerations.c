// flags: -std=c23
enum plain { FIRST, TENTH = 10, ELEVENTH, NEGATIVE = -1 };
enum wide { SMALL = 1, LARGE = 0x100000000 };
enum fixed : unsigned char { BYTE = 255 };
