/* The test edits this value, and expects both libraries to be rebuilt. */
#define FACTOR 2
