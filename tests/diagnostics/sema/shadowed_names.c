// flags: -Wshadow
int global;
typedef int type;
void prototype(int global);
void hide(int global) { // expect-warning: -Wshadow
    int local = global;
    {
        int local = 1; // expect-warning: -Wshadow
        int prototype = local;
        (void)prototype;
    }
    (void)local;
}
