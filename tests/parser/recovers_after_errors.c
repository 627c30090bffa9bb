int first = 1
int second(void) { return (1 + ; }
int third;
