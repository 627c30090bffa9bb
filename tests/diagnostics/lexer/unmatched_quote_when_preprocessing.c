// flags: -E
it's only text // expect-warning: -Winvalid-pp-token
