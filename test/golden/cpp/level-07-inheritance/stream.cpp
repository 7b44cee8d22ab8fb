#include "stream.h"

int Stream::skip(int count) { return count * read(); }

int File::read() { return close(); }

int File::skip(int count) { return Stream::skip(count); }

int drain(Stream &stream, File *file) {
    return stream.read() + stream.close() + file->read();
}
