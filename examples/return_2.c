// The smallest program. The shell sees the 2 as its exit status.
int main(void) {
    return 2;
}
