#include "options.h"

int usage(void) { return 0; }

int main(void) { return parse_options() + usage(); }
