#define RATE 0
static inline int scale(int value) { return value; }
static inline int round_cents(int cents) { return cents / 100; }
