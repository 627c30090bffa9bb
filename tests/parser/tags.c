struct node { int bits : 3, : 0; union { int i; }; struct node *next; };
enum colour : char { RED, GREEN = 2, };
