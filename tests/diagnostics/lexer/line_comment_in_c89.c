// flags: -std=c89 -pedantic "-DMARK=expect-warning: -Wcomment for this very line"
int x;
