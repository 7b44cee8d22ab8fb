int parse_options(void);
