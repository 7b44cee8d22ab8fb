static inline int trim(int width) { return width - 1; }
