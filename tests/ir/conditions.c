int as_a_value(int a, int b) { return a && !b; }
int as_branches(int a, int b) {
    if (a > 0 || (b && a))
        return 1;
    return a ? b : 2;
}
int constant_arms_select(int a) { return a ? 3 : 4; }
int dead_arm_is_left_out(int a) { return sizeof(int) == 4 ? a : a / 0; }
