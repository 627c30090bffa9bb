CFLAGS = -O2 -g -Wall -Werror -fPIC -MMD -MP

program: main.o libarea.a libdiagonal.so
	$(CC) main.o -L. -larea -ldiagonal -Wl,-rpath,'$$ORIGIN' -o $@

libarea.a: area.o
	$(AR) rcs $@ $^

libdiagonal.so: diagonal.o
	$(CC) -shared $^ -lm -o $@

-include main.d area.d diagonal.d
