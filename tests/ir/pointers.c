struct node { int key; struct node *next; char name[8]; };
int grid[3][4];

char *member(struct node *node, int i) { return &node->next->name[i]; }
long distance(int *a, int *b) { return (a + 1) - --b; }
int element(unsigned row) { return grid[row][1] + grid[2][3]; }
