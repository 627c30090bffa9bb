__LINE__ __COUNTER__ __COUNTER__ __STDC_VERSION__ __INCLUDE_LEVEL__
#line 100 "renamed.c"
__LINE__ __FILE__
