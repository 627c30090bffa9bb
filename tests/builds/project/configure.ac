AC_INIT([geometry], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AM_PROG_AR
LT_INIT

AC_SEARCH_LIBS([hypot], [m], [], [AC_MSG_ERROR([hypot was not found])])
AC_CHECK_FUNC([memcpy], [], [AC_MSG_ERROR([memcpy was not found])])
AC_CHECK_DECL([imaginary], [AC_MSG_ERROR([an undeclared name was found])])
AS_IF([test "$enable_shared" != yes], [AC_MSG_ERROR([libtool cannot build shared libraries])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
