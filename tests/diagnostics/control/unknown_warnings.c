// flags: -Wnonesuch
#pragma GCC diagnostic ignored "-Wnonesuch" // expect-warning: -Wunknown-warning-option
#pragma GCC diagnostic pop // expect-warning: -Wunknown-pragmas
int nothing;
