// Neither the name nor the types are the parser's business.
int f(void) { return x = "text" * 2; }
