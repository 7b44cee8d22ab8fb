long now(void);

#ifdef TRACING
void trace(int code);
#else
#define trace(code) ((void)0)
#endif

#ifdef _WIN32
static inline int separator(void) { return '\\'; }
#else
static inline int separator(void) { return '/'; }
#endif

#if 0
static inline int separator(void) { it's not even C }
#endif
