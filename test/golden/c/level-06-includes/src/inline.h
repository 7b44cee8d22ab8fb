/* It counts on its includer for config.h. */
static inline int taxed(int value) { return scale(value); }
