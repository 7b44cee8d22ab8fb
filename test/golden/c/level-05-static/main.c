int flush(void);

int main(void) { return flush(); }
