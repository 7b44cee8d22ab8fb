#include "config.h"

int report(void) { return round_cents(scale(RATE)); }
