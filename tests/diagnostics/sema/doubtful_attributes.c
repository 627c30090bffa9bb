int unknown __attribute__((no_such_attribute)); // expect-warning: -Wunknown-attributes
int misplaced __attribute__((noinline)); // expect-warning: -Wignored-attributes
