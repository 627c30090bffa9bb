struct flags { unsigned a : 3; int b : 9; char c; };
struct flags initial = {5, -1, 'x'};

int read(struct flags *flags) { return flags->a + flags->b; }
int write(struct flags *flags, int value) { return flags->b = value; }
