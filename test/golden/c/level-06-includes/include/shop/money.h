static inline int round_cents(int cents) { return cents; }
