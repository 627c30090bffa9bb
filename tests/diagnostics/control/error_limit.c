// flags: -ferror-limit=1
int first = undeclared; // expect-error
int second = also_undeclared;
