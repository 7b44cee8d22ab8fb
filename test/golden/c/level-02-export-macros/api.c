#include "api.h"

int CALL open_archive(const char *path) { return path != 0; }

PUBLIC(struct header *) next_header(int archive) { return archive ? 0 : 0; }

int (close_archive)(int archive) { return rewind_archive(archive); }

int rewind_archive(archive)
    int archive;
{
    int new = archive, class = 2;
    return new + class;
}
