// flags: -pedantic
// expect-warning: -Wempty-translation-unit