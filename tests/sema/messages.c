#include <stddef.h>
#define LENGTH(list) list.length
struct list { size_t length; };
int total;
int twice(int);
long twice(int);
size_t f(struct list *list) {
	const char *text = "日本" + list;
    printf("%d", totla);
    return LENGTH(list) + list->lenght;
}
