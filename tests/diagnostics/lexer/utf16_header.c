#include "utf16.h" // expect-error
