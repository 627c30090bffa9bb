/* From the static library. */
int area(int width, int height);

/* From the shared library. */
double diagonal(double width, double height);
extern _Thread_local int diagonals_measured;
