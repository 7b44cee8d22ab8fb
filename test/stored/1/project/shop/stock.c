#define LOW 3

int is_low(const int *counts, unsigned at) {
#ifdef STRICT
    return counts[at] <= LOW;
#else
    return counts[at] < 010;
#endif
}
