// flags: -std=c23
1'000'000 0xFF'FF 1 '0'
