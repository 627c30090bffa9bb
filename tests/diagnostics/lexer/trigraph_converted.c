// flags: -std=c11
int array??(2??); // expect-warning: -Wtrigraphs
