struct point { char tag; int x, y; };
union either { char small; long large; } either = {1};
int sparse[100] = {1, 2};
const char *names[] = {"one", "two", "one"};
int *inside = &sparse[3];

void automatic(int n) {
    int copied[3] = {1, 2, 3}, mostly_zero[20] = {[5] = 1};
    struct point computed = {.x = n};
    static int counter = 4;
}
