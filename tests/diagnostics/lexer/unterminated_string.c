char *text = "never closed; // expect-error
;
