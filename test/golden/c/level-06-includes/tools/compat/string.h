static inline unsigned long strlen(const char *text) { return *text != 0; }
