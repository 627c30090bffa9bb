// flags: -Wall
#pragma once // expect-warning: -Wpragma-once-outside-header
#pragma frobnicate // expect-warning: -Wunknown-pragmas
#pragma pack(3) // expect-warning: -Wignored-pragmas
#pragma pack(pop) // expect-warning: -Wignored-pragmas
#pragma message("one " "text") // expect-warning: -W#pragma-messages
#pragma GCC diagnostic ignored "-Wno-such-thing" // expect-warning: -Wunknown-warning-option
#pragma region known and harmless
