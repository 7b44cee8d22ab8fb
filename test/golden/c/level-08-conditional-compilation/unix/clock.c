#include "../clock.h"

long now(void) { return 1; }
long uptime(void) { return now(); }
