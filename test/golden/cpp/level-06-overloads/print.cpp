struct Name { Name(const char *) {} };
struct Id { explicit Id(int) {} };
struct Animal {};
struct Dog : Animal {};

void print(int) {}
void print(double) {}
void print(const Name &) {}
void print(Animal *) {}
void print(int, int) {}

void find(Id) {}
void find(long) {}

struct Row {
    int at(int) { return 1; }
    int at(int) const { return 2; }
    int first() const { return at(0); }
};

void use(Dog dog, Row &row, const Row *fixed) {
    print(1);
    print(1.5);
    print("name");
    print(&dog);
    print(1, 2);
    find(3);
    row.at(0);
    fixed->at(0);
}
