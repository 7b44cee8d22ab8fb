#include "text.h"

namespace inner = text::detail;

namespace text {
int wide() { return width() + image::width(); }
}

int main() { return width() + inner::pad() + text::version(); }
