#include "money.h"

int cart_total(void);
