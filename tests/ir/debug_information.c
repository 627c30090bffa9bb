// flags: -g -fdebug-compilation-dir=/build
typedef struct node { const char *name; unsigned flag : 1; struct node *next; } node;
enum colour { RED, GREEN };
static node *head;
_Complex int has_no_encoding_in_dwarf;

int walk(int n) {
    int lengths[n];
    for (node *at = head; at; at = at->next)
        n += GREEN;
    return n;
}
