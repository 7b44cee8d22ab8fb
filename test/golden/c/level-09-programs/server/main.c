#include <stdlib.h>

#include "options.h"

int usage(void) { return 1; }

int main(void) { return parse_options() + usage() + !malloc(1); }
