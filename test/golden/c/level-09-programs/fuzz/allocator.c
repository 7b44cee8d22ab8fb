void *malloc(unsigned long size) { return (void *)size; }
