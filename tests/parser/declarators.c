int *array[2], (*pointer)[2], (*function(int, ...))(void);
void abstract(int (*)(int), int[static 2], char *const);
