int sum(int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        if (i == 3)
            continue;
        total += i;
    }
    while (1)
        if (total-- < 9)
            break;
    do
        total++;
    while (0);
    return total;
}
