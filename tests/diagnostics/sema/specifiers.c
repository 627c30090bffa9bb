untyped; // expect-error
inline int not_a_function; // expect-error
_Thread_local int not_an_object(void); // expect-error
register int at_file_scope; // expect-error
void parameter(static int n); // expect-error
void in_block(void) { static int function(void); } // expect-error
void automatic(void) { _Thread_local int object; } // expect-error
restrict int not_a_pointer; // expect-error
_Atomic(int[2]) atomic_array; // expect-error
_Atomic(const int) atomic_const; // expect-error
_BitInt(1) no_room_for_a_sign; // expect-error
__auto_type nothing_to_infer; // expect-error
typedef _Alignas(8) int aligned_type; // expect-error
_Alignas(3) int odd; // expect-error
_Alignas(1) int weakened; // expect-error
_Alignas(1L << 40) int huge; // expect-error
