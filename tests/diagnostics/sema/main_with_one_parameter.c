int main(int count) { return count; } // expect-warning: -Wmain
