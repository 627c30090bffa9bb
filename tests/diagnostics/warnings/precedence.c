// flags: -Wall -Wextra
#define EITHER(a, b, c) (a && b || c)
void use(int);

void grouping(int a, int b, int c) {
    while (a = b) use(1); // expect-warning: -Wparentheses
    if ((a == b)) use(1); // expect-warning: -Wparentheses-equality
    use(a & b == c); // expect-warning: -Wparentheses
    use(a + (b == c) ? 1 : 2); // expect-warning: -Wparentheses
    use(a & (b == c) ? 1 : 2); // expect-warning: -Wbitwise-conditional-parentheses
    use(a && b || c); // expect-warning: -Wlogical-op-parentheses
    use(a & b | c); // expect-warning: -Wbitwise-op-parentheses
    use(a << b + 1); // expect-warning: -Wshift-op-parentheses
    use(!a == 5); // expect-warning: -Wlogical-not-parentheses expect-warning: -Wtautological-constant-out-of-range-compare
    use(!a & 4); // expect-warning: -Wlogical-not-parentheses

    if ((a = b)) use(1);
    use((a && b) || c);
    use(a || b && "why");
    use(EITHER(a, b, c));
    use(a == b & b == c);
    use(!a == !b);
}
