// Dividing by a constant gives what the divide instruction gives, at every width.
#include <stdint.h>
#include <stdio.h>

static const uint64_t samples[] = {
    0, 1, 2, 6, 7, 99, 100, 127, 128, 255, 641, 32767, 65535, 0x7ffffffe, 0x7fffffff, 0x80000000, 0x80000001,
    0xfffffffb, 0xffffffff, 0x123456789abcdef, 0x7ffffffffffffffe, 0x7fffffffffffffff, 0x8000000000000000,
};
static int checked, wrong;

#define CHECK(type, constant)                                                                  \
    for (unsigned i = 0; i < 2 * sizeof samples / sizeof *samples; i++) {                      \
        volatile type divisor = (type)(constant);                                              \
        type x = (type)(i % 2 ? -samples[i / 2] : samples[i / 2]);                             \
        wrong += x / (type)(constant) != x / divisor || x % (type)(constant) != x % divisor;   \
        checked++;                                                                             \
    }
#define EACH(type)                                                                             \
    CHECK(type, 1) CHECK(type, 2) CHECK(type, 3) CHECK(type, 7) CHECK(type, 10) CHECK(type, 64) \
    CHECK(type, 641) CHECK(type, 1000000007) CHECK(type, 0x7ffffffd) CHECK(type, -2) CHECK(type, -7) \
    CHECK(type, -64) CHECK(type, 0x5555555555555557) CHECK(type, (uint64_t)1 << (8 * sizeof(type) - 1))

int main(void) {
    EACH(int8_t) EACH(uint8_t) EACH(int16_t) EACH(uint16_t) EACH(int32_t) EACH(uint32_t) EACH(int64_t) EACH(uint64_t)
    printf("%d of %d are wrong\n", wrong, checked);
}
