/* Runs a file of SQL on a new database in memory, SCALE times over: `sqlite SCRIPT SCALE`. */
#include <stdio.h>
#include <stdlib.h>

#include "sqlite3.h"

static int print_row(void *unused, int count, char **values, char **names) {
    for (int i = 0; i < count; i++)
        printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

int main(int argc, char **argv) {
    static char script[1 << 16];
    FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!file || !fread(script, 1, sizeof script - 1, file))
        return 2;
    for (int round = atoi(argv[2]); round > 0; round--) {
        sqlite3 *database;
        if (sqlite3_open(":memory:", &database) || sqlite3_exec(database, script, print_row, NULL, NULL)) {
            fprintf(stderr, "%s\n", sqlite3_errmsg(database));
            return 1;
        }
        sqlite3_close(database);
    }
}
