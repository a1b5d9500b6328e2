#include <stdio.h>
#include <stdlib.h>
#define KEEP __attribute__((noinline))
KEEP long parse(long n) {
    long sum = 0;
    for (long i = 0; i < n; i++)
        if (i % 3 == 0 && i % 5 != 0)
            sum += i % 7;
    return sum;
}
KEEP long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
KEEP long unused(long n) { return n * 2; }
int main(int argc, char **argv) {
    long n = argc > 1 ? atol(argv[1]) : 20000000;
    if (n < 0)
        return unused(n);
    printf("%ld %ld\n", parse(n), fib(n > 1000 ? 33 : 5));
    return 0;
}
