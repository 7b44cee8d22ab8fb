#include "text.h"

int width() { return 0; }

namespace text {
int width() { return ::width() + detail::pad(); }
}

int text::detail::pad() { return width(); }
