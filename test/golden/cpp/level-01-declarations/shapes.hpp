namespace geo::flat {

enum class Unit { Metre, Foot };
using Length = double;
constexpr Length epsilon = 0.001;

class Shape {
public:
    explicit Shape(Length size) : size_(size) {}
    virtual ~Shape() = default;
    bool operator ==(const Shape &other) const { return size_ == other.size_; }
    explicit operator bool() const { return size_ > 0; }
    void scale(int by) { size_ *= by; }
    void scale(int by, int over) { size_ = size_ * by / over; }

    struct Corner {
        int index() const { return 0; }
    };

private:
    Length size_;
};

template <typename T>
T twice(T value) { return value + value; }

namespace {
int hidden() { return 1; }
}

}
