// flags: -Wall -Wextra
void fill(int *);
_Noreturn void stop(void);

int plain(void) { int x; return x; } // expect-warning: -Wuninitialized
int sum(int n) { int total; for (int i = 0; i < n; i++) total += i; return n + total; } // expect-warning: -Wuninitialized
struct pair { int a, b; } whole(void) { struct pair p; return p; } // expect-warning: -Wuninitialized
int itself(void) { int x = x + 1; return x; } // expect-warning: -Wuninitialized
int one_branch(int c) {
    int x;
    if (c) // expect-warning: -Wsometimes-uninitialized
        x = 1;
    return x;
}
int one_case(int c) {
    int x;
    switch (c) {
    case 0: x = 1; break;
    default: break; // expect-warning: -Wsometimes-uninitialized
    }
    return x;
}

int correlated(int c) { int x; if (c) x = 1; fill(&c); if (c) return x; return 0; }
int by_address(void) { int x; fill(&x); return x; }
int in_loop(int n) { int x; while (n--) { x = n; } return n ? x : 0; }
int stops(int c) { int x; if (c) x = 1; else stop(); return x; }
int in_condition(int c) { int x; if (c && (x = c) > 1) return x; return 0; }
int ignored(void) { int x; (void)x; return sizeof x; }
int by_asm(void) { int x; __asm__("" : "=r"(x)); return x; }
