int old_function(void) __attribute__((deprecated("use another")));
typedef int old_type __attribute__((deprecated));
enum { OLD __attribute__((deprecated)), NEW };
struct record { int old __attribute__((deprecated)); } record;
int call(void) { return old_function(); } // expect-warning: -Wdeprecated-declarations
old_type object; // expect-warning: -Wdeprecated-declarations
int constant = OLD; // expect-warning: -Wdeprecated-declarations
int member(void) { return record.old; } // expect-warning: -Wdeprecated-declarations
__attribute__((deprecated)) int also_old(void) { return old_function() + OLD + (old_type)record.old; }
old_type old_result(old_type) __attribute__((deprecated));
