int first __asm__("same") = 1;
int second __asm__("same") = 2; // expect-error
