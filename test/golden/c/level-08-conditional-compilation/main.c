#include "clock.h"

int is_narrow(void) { return 1; }
int is_wide(void) { return 0; }

int main(void)
{
    trace(1);
#ifdef WIDE
    if (is_wide()) {
#else
    if (is_narrow()) {
#endif
        return separator();
    }
    return (int)now();
}
