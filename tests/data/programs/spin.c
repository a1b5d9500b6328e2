// Spends its time in an inlined loop, a recursion and a cycle of two functions.
static volatile unsigned sink;

static inline __attribute__((always_inline)) void mix(unsigned rounds) {
    for (unsigned i = 0; i < rounds; i++)
        sink = sink * 31 + i;
}

unsigned fib(unsigned n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

int is_odd(unsigned n);

int is_even(unsigned n) {
    mix(5000000);
    return n == 0 || is_odd(n - 1);
}

int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

int main(void) {
    sink = fib(5);
    return !is_even(6);
}
