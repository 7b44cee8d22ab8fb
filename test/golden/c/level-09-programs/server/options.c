#include "options.h"

int parse_options(void) { return 2; }
