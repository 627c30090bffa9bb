struct tag { int member; };
union tag *wrong_keyword; // expect-error
struct tag { int again; }; // expect-error
struct repeated { int a; int a; }; // expect-error
struct through_anonymous { int a; struct { int a; }; }; // expect-error
struct itself { struct itself inside; }; // expect-error
struct method { int function(void); }; // expect-error
struct bits {
    float real : 1; // expect-error
    int negative : -1; // expect-error
    int named : 0; // expect-error
    char wide : 9; // expect-error
};
struct flexible { int items[]; int count; }; // expect-error
void variable(int n) { struct { int items[n]; } local; } // expect-error
struct huge { char a[1L << 60], b[1L << 60], c[1L << 60]; }; // expect-error
