#include "store.h"

static int find(int key) { return key; }

namespace db {

struct Store::Cursor {
    int seek(int key);
};

int Store::Cursor::seek(int key) { return key; }

Store::Store(int) : cursor_(new Cursor) {}

int Store::get(int key, int) const { return find(key); }

int Cache::find(int key) const { return ::find(key); }

}

int db::Store::find(int key) const { return cursor_->seek(key); }

using namespace db;

Store *Store::open() { return new Store(8); }
