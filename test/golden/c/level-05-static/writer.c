#include "text.h"

static int check(int code);

int write_all(void) { return check(trim(1)); }

static int check(int code) { return -code; }
