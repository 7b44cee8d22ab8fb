#include "store.h"

int main() { return db::Store::open()->get(1); }
