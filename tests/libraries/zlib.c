#include "zlib.h"
#include "round_trip.h"

static size_t pack(char *to, char *from, size_t size) {
    uLongf written = ROOM;
    return compress2((Bytef *)to, &written, (Bytef *)from, size, 9) == Z_OK ? written : 0;
}

static size_t unpack(char *to, char *from, size_t size) {
    uLongf written = ROOM;
    return uncompress((Bytef *)to, &written, (Bytef *)from, size) == Z_OK ? written : 0;
}
