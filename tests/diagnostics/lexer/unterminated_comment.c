int x; /* expect-error
int y;
