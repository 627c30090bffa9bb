struct padded { char c; long l; short s; };
struct bits { char a : 3; int b : 30; int : 0; char c; };
struct __attribute__((packed)) tight { char c; int i; };
#pragma pack(2)
struct limited { char c; long l; };
#pragma pack()
struct flexible { _Alignas(16) char c; int items[]; };
union either { char bytes[5]; int i; };
