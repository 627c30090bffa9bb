double _Complex sum(double _Complex a, double b) { return a + b; }
float _Complex product(float _Complex a, float _Complex b) { return a * b; }
