#include <stdlib.h>

#include "list.h"

struct list { int size; };

int lists_made;

list *list_new(void)
{
    lists_made++;
    return calloc(1, sizeof(list));
}

int list_size(const list *items) { return items->size; }
