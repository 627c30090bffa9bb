#define HEADER "once.h"
#include HEADER
#include "once.h"
main file
