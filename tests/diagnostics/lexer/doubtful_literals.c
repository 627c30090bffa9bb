// flags: -Wfour-char-constants
char unknown = '\q'; // expect-warning: -Wunknown-escape-sequence
int two = 'ab'; // expect-warning: -Wmultichar
int four = 'abcd'; // expect-warning: -Wfour-char-constants
int five = 'abcde'; // expect-warning: -Wmultichar
char *latin1 = "café"; // expect-warning: -Winvalid-source-encoding
int bits = 3wb; // expect-warning: -Wc23-extensions
