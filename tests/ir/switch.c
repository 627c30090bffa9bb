int cases(int n) {
    switch (n) {
    case 1:
    case 2:
        n++;
    case 3 ... 5:
        break;
    case 100 ... 1000:
        return 0;
    default:
        n = 7;
    }
    return n;
}
