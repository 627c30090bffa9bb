// flags: -O1
struct entry { long key; int counts[4]; };
long sum(const long *numbers, long count) {
    long total = 0;
    for (long i = 0; i < count; i++)
        total += numbers[i];
    return total;
}
void bump(struct entry *table, long row, long column) { table[row].counts[column] += 3; }
