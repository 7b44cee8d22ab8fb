#ifndef API_H
#define API_H

#define API extern
#define CALL
#define PUBLIC(type) type
#define WARN_UNUSED __attribute__((warn_unused_result))
#define PACKED __attribute__((packed))
#define BEGIN_DECLS
#define OF(parameters) parameters

BEGIN_DECLS

struct header {
    char tag;
    long size;
} PACKED;

API int CALL open_archive(const char *path) WARN_UNUSED;
PUBLIC(struct header *) next_header(int archive);
API int (close_archive)(int archive);
API int rewind_archive OF((int archive));

#endif
