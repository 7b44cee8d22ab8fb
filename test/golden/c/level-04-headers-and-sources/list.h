typedef struct list list;

extern int lists_made;

list *list_new(void);
int list_size(const list *items);
int list_from_a_library(void);
