namespace metric {
struct Length { int size; };
inline int convert(int value) { return value; }
inline int describe(Length length) { return length.size; }
}

namespace imperial {
inline int convert(int value) { return value * 3; }
inline int round(int value) { return value; }
inline int describe(int value) { return value; }
}
