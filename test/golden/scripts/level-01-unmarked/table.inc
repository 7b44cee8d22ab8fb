int shop_total(void) { return 1; }
