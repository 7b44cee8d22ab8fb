#define EXPORT
#define Q_OBJECT
#define NOEXCEPT noexcept
#define GUARDED_BY(lock)
#define DISALLOW_COPY(Type) Type(const Type &) = delete
#define TEST_F(Fixture, Name) struct Name : Fixture { void body(); }; void Name::body()
#define TEST_CASE(title) static void only_case()

class EXPORT Widget final {
    Q_OBJECT

public:
    Widget() NOEXCEPT {}
    int width() const NOEXCEPT { return width_; }

private:
    DISALLOW_COPY(Widget);
    int width_ GUARDED_BY(lock_) = 0;
};

int prepare() { return 0; }

struct WidgetTest {
    int prepare() { return 1; }
};

TEST_F(WidgetTest, IsNarrow) { prepare(); }

TEST_CASE("starts empty") { prepare(); }
