/* Compresses generated text, expands it again, and prints what the compressed bytes were: `PROGRAM SCALE`.
   The file that includes this defines `pack` and `unpack`, which return the size of what they wrote. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 800000, ROOM = 2 * TEXT_SIZE };

static size_t pack(char *to, char *from, size_t size);
static size_t unpack(char *to, char *from, size_t size);

static unsigned next_random(unsigned *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 12;
}

/* Words from a vocabulary in which, as in prose, a few are common and most are rare. */
static void write_text(char *text, unsigned seed) {
    for (size_t size = 0; size < TEXT_SIZE;) {
        unsigned vocabulary = 1u << next_random(&seed) % 14;
        unsigned word = next_random(&seed) % vocabulary;
        for (unsigned letters = 2 + word % 8; letters > 0; letters--)
            text[size++] = 'a' + next_random(&word) % 26;
        text[size++] = next_random(&seed) % 12 ? ' ' : '\n';
    }
}

int main(int argc, char **argv) {
    static char text[ROOM], packed[ROOM], unpacked[ROOM];
    if (argc != 2)
        return 2;
    for (int round = atoi(argv[1]); round > 0; round--) {
        write_text(text, round);
        size_t size = pack(packed, text, TEXT_SIZE);
        if (unpack(unpacked, packed, size) != TEXT_SIZE || memcmp(text, unpacked, TEXT_SIZE))
            return 1;
        unsigned checksum = 0;
        for (size_t i = 0; i < size; i++)
            checksum = checksum * 31 + (unsigned char)packed[i];
        printf("%d bytes became %zu, with checksum %08x\n", TEXT_SIZE, size, checksum);
    }
}
