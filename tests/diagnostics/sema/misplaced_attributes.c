// flags: -std=gnu23
[[deprecated]] int before, after [[maybe_unused]], array [[maybe_unused]] [2];
struct [[deprecated]] declared;
int pure(void) [[unsequenced]];
int *[[gnu::unused]] ignored;

int [[deprecated]] on_type; // expect-error
int [[gnu::aligned(8)]] aligned_type; // expect-error
int *[[maybe_unused]] on_pointer; // expect-error
int on_array[2] [[deprecated]]; // expect-error
void on_function(void) [[noreturn]]; // expect-error
struct packed { char c; int i; } [[gnu::packed]]; // expect-error
int in_type_name = sizeof(int [[deprecated]]); // expect-error

static [[deprecated]] int among; // expect-error
unsigned [[deprecated]] int between; // expect-error
int *const [[deprecated]] after_qualifier; // expect-error
int first, [[deprecated]] second; // expect-error
int (grouped) [[deprecated]]; // expect-error
int labelled __asm__("label") [[deprecated]]; // expect-error
[[deprecated]] struct no_declarator { int i; }; // expect-error
struct [[deprecated]] no_declarator *used; // expect-error
struct outer { [[deprecated]] struct { int i; }; }; // expect-error

[[noreturn]] void (*pointer)(void); // expect-error
[[nodiscard(1)]] int reason(void); // expect-error
[[deprecated()]] int no_reason; // expect-error
[[fallthrough]]; // expect-error

void statements(int i) {
    __extension__ [[maybe_unused]] int extended;
    [[maybe_unused]] label:
    [[clang::nomerge]] statements(0);
    [[maybe_unused]] statements(0); // expect-error
    __attribute__((unused)); // expect-error
    switch (i) {
        [[maybe_unused]] case 1: break; // expect-error
    }
    for ([[maybe_unused]] i = 0;;) {} // expect-error
}
