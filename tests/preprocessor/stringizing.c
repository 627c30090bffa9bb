#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define ONE 1
TEXT(ONE) EXPANDED(ONE) TEXT()
TEXT(  a  +
   b /* gone */ c )
TEXT("quote\n" '\\')
