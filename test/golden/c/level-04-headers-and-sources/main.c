#include "list.h"

int main(void)
{
    return list_size(list_new()) + lists_made + list_from_a_library();
}
