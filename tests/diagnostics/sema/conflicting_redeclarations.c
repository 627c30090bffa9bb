_Alignas(8) extern int realigned;
_Alignas(16) extern int realigned; // expect-error
_Alignas(8) int same;
_Alignas(double) int same;
_Alignas(0) extern int natural;
_Alignas(4) int natural;
_Alignas(8) extern int defined_without;
extern int defined_without;
int defined_without = 1; // expect-error
int defined_first = 1;
_Alignas(8) extern int defined_first; // expect-error

__attribute__((visibility("hidden"))) int shown(void);
__attribute__((visibility("internal"))) int shown(void);
__attribute__((visibility("default"))) int shown(void); // expect-error
__attribute__((visibility("hidden"), visibility("default"))) int both; // expect-error

int called(void);
int measured(void);
extern int read;
int labelled(void) __asm__("label");
int use(void) { return called() + sizeof measured() + read + labelled(); }
int called(void) __asm__("other"); // expect-error
int measured(void) __asm__("another");
extern int read __asm__("third"); // expect-error
int labelled(void) __asm__("label");
int nameless(void) __asm__(""); // expect-error

__attribute__((hot)) void tepid(void);
__attribute__((cold)) void tepid(void); // expect-error
__attribute__((tls_model("local-exec"))) int shared; // expect-error

__attribute__((section("mixed"))) int variable = 1;
__attribute__((section("mixed"))) int another_variable = 1;
__attribute__((section("mixed"))) const int constant = 1; // expect-error
__attribute__((section("mixed"))) void code(void) {} // expect-error
