#include "bzlib.h"
#include "round_trip.h"

static size_t pack(char *to, char *from, size_t size) {
    unsigned written = ROOM;
    return BZ2_bzBuffToBuffCompress(to, &written, from, size, 9, 0, 0) == BZ_OK ? written : 0;
}

static size_t unpack(char *to, char *from, size_t size) {
    unsigned written = ROOM;
    return BZ2_bzBuffToBuffDecompress(to, &written, from, size, 0, 0) == BZ_OK ? written : 0;
}
