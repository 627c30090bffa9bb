// flags: -Wall
/* a /* within */ // expect-warning: -Wcomment
// expect-warning: -Wcomment for this splice \
int hidden;
// but not when the next line is a comment anyway \
// like this one
#define UNUSED 1 /* reported once /* */ ## 2 // expect-warning: -Wcomment
