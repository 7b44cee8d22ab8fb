#include "units.h"

using namespace imperial;

int by_directive() { return convert(round(1)); }
