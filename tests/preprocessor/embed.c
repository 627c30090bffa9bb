// flags: -std=c23
#embed "once.h" limit(3) prefix(0,) suffix(, 1)
#embed "once.h" limit(0) if_empty(empty)
