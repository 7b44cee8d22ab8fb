namespace db {

class Store {
public:
    Store(int size);
    int get(int key, int fallback = 0) const;
    static Store *open();

private:
    struct Cursor;
    int find(int key) const;
    Cursor *cursor_;
};

class Cache {
public:
    int find(int key) const;
};

}
