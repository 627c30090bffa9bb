void f(void) {
    if (a) if (b) x; else y;
    for (int i = 0; ; i++) continue;
    do break; while (0);
    switch (a) { case 1: case 2 ... 3: default: goto end; }
end:
    return;
}
