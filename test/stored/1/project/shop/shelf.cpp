namespace shop {
template <typename T> class Shelf {
  public:
    T take(int at) const { return items[at % 1'000]; }
    T *items;
};
}
