struct Stream {
    virtual int read() = 0;
    virtual int skip(int count);
    int close() { return 0; }
    int seek(int to) { return to; }
};

struct File : Stream {
    int read() override;
    int skip(int count);
    int close() { return 1; }
    using Stream::seek;
    int seek(int to, int from) { return seek(to + from); }
};

struct Socket {
    int read() { return 0; }
};
