#include "units.h"

using metric::convert;

int by_declaration() { return convert(1); }

int in_a_block() {
    using imperial::convert;
    return convert(2);
}
