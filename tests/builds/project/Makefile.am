noinst_LIBRARIES = libarea.a
libarea_a_SOURCES = area.c

lib_LTLIBRARIES = libdiagonal.la
libdiagonal_la_SOURCES = diagonal.c
libdiagonal_la_LDFLAGS = -version-info 1:2:0 -no-undefined

bin_PROGRAMS = program
program_SOURCES = main.c
program_LDADD = libarea.a libdiagonal.la
