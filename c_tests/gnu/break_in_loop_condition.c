// A jump in a statement expression belongs to the loop whose condition or step holds it.
#include <stdio.h>

int main(void) {
    for (int once = 0; once < 1; once++) {
        while (({ break; 1; })) {}
        for (; ({ break; 1; });) {}
        for (;; ({ break; })) {}
        do {} while (({ break; 1; }));
        puts("still in the outer loop");
    }
}
