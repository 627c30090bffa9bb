void f(int array[const 2], int function(void), int n, double matrix[n][n]) {}
