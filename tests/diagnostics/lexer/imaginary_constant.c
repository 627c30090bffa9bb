// flags: -pedantic
double _Complex unit = 1.0i; // expect-warning: -Wgnu-imaginary-constant
