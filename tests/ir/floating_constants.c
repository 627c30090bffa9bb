// A constant is in decimal if seven digits give it back exactly, and otherwise in hexadecimal.
double exact[] = {0.0, -0.0, 1.0, -0.1, 1234567e100, 1e-5};
double inexact[] = {1.2345678, 1.0 / 3, __builtin_inf(), __builtin_nan("")};
double subnormal = 5e-324;
float narrow[] = {0.5f, 0.1f};
