int width();

namespace text {
int width();
namespace detail { int pad(); }
inline namespace v2 { inline int version() { return 2; } }
}

namespace image {
inline int width() { return 3; }
inline int pad() { return 4; }
}
