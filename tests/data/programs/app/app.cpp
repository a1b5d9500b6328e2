#include <cstdio>
#include <stdexcept>
template <class T> T larger(T a, T b) { return a < b ? b : a; }
int parse(int n) {
    if (n < 0 || n > 99)
        throw std::range_error("n");
    return n % 2 ? n * 3 : n / 2;
}
int unused(int n) { return n * 2; }
int main() {
    int sum = 0;
    for (int i = 0; i < 5; i++)
        sum += larger(parse(i), 1);
    std::printf("%d %g\n", sum, larger(1.5, 2.5));
}
