int between(int low, int x, int high) {
    return low < x < high; // expect-error
}
