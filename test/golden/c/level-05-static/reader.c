#include "text.h"

static int check(int code) { return code; }
static int flush(void) { return 0; }

int read_all(void) { return check(trim(flush())); }
