#include "units.h"

int by_argument(metric::Length length) { return describe(length); }
