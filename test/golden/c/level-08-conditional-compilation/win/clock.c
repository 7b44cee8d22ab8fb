#include "../clock.h"

long now(void) { return 2; }
