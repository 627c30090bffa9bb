// Variables live in stack slots, and each operator becomes one instruction.
int main(void) {
    int width = 9;
    int margin = 3;
    int spare = width - margin * 3;
    return spare;
}
