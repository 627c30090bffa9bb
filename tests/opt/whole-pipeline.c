// flags: -O1
struct range { int start, end; };
static int length(struct range range) { return range.end - range.start; }
long total(const struct range *ranges, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += length(ranges[i]);
    return sum;
}
