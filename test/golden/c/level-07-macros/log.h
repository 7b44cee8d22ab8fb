struct node { struct node *next; int (*emit)(int); };

int emit(int level);
int weigh(struct node *node);

#define LOG(level) emit(level)
#define APPLY(weigh, node) weigh(node)
#define FORWARD(node) (node)->emit(1)
#define AS(type, value) ((type)(value))
#define for_each_node(node, first) for (node = first; node; node = node->next)
#define warn emit
