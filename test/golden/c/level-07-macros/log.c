#include "log.h"

int emit(int level) { return level; }
int weigh(struct node *node) { return node != 0; }

int total(void *first)
{
    struct node *node;
    int sum = 0;
    for_each_node(node, AS(struct node *, first)) {
        sum += weigh(node) + FORWARD(node);
    }
    LOG(sum);
    return warn(APPLY(weigh, node));
}
