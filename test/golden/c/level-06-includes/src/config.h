#define RATE 20
static inline int scale(int value) { return value * RATE; }
