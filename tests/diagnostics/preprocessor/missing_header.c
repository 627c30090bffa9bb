#include "no/such/header.h" // expect-error
int nothing_more_is_said = ;
