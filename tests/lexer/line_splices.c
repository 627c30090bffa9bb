in\
t name\
d = 1\
2; // a comment \
that goes on
+\
+ "a\
b"
