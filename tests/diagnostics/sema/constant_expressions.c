int variable;
enum { FROM_VARIABLE = variable }; // expect-error
enum { FROM_FLOAT = 1.5 }; // expect-error
enum { DIVIDED = 1 / 0 }; // expect-error
_Static_assert(sizeof(int) == 3, "int has three bytes"); // expect-error
int from_variable = variable; // expect-error
int truncated_address = (int)(long)&variable; // expect-error
void local(void) { int automatic; static int *address = &automatic; } // expect-error
int labelled __asm__(L"wide"); // expect-error
