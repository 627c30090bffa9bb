/* C11 7.18. In C23 these names are keywords. */
#ifndef __STDBOOL_H
#define __STDBOOL_H

#if __STDC_VERSION__ < 202311L
#define bool _Bool
#define false 0
#define true 1
#endif
#define __bool_true_false_are_defined 1

#endif
