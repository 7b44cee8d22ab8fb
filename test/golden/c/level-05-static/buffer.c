int flush(void) { return 1; }

static int trim(int width) { return width + 1; }

int shrink(void) { return trim(2); }
