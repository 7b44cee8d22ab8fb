#include <string.h>

#include <shop/cart.h>

#include "config.h"
#include "inline.h"

int cart_total(void) { return round_cents(taxed(RATE)) + (int)strlen(""); }
