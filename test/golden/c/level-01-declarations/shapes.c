#define SIDES 4
#define SQUARE(x) ((x) * (x))
#define CHECKED

struct point {
    int x, y;
};

typedef struct box {
    struct point low, high;
} box;

typedef struct {
    double radius;
} circle;

typedef int (*measure)(const box *shape);
union value { int whole; double real; };
enum colour { RED, GREEN };
enum { SMALL = 1, LARGE };

static int count, *last;
const double PI = 3.14159;
int (*current)(const box *);

int area(const box *shape);

char **names(void) { return 0; }

int (*chooser(int kind))(const box *) { return kind == RED ? area : current; }

int area(const box *shape)
{
    int local = SMALL;
    return SQUARE(shape->high.x) + local;
}
