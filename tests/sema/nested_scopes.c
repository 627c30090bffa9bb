int name;
void f(char name) {
    { double name; }
    for (long name = 0; name; ) { static short name; }
}
void prototype(int name, int array[name]);
