void release(int *), use(int *);

int variable_length(int n) {
    int array[n];
    use(array);
    return sizeof array;
}

void two_ways_out(int early) {
    __attribute__((cleanup(release))) int held = 1;
    if (early)
        return;
    use(&held);
}
