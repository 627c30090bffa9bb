typedef int T;
int cast = (T) - 1, difference = (a) - 1, literal = (T){1}, size = sizeof(T) * 2;
