// flags: -Wall -Wextra
enum colour { RED, GREEN, BLUE, CRIMSON = RED };

void paint(enum colour c, int a) {
    switch (c) { case RED: break; } // expect-warning: -Wswitch
    switch (c) { case RED: case GREEN ... BLUE: break; }
    switch (c) { case RED: default: break; }
    switch (c) { case 7: default: break; } // expect-warning: -Wswitch
    switch (a > 1) { case 0: break; } // expect-warning: -Wswitch-bool
}
