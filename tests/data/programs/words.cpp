// Counts the words of a sentence. One function and some branches are never reached.
#include <cstdio>

template <typename Count, typename Step> Count add(Count count, Step step) { return count + step; }

static bool is_gap(char c) { return c == ' ' || c == '\t'; }

int count_words(const char *text) {
    int words = 0;
    for (bool inside = false; *text; ++text) {
        if (!is_gap(*text) && !inside)
            words = add(words, 1);
        inside = !is_gap(*text);
    }
    return words;
}

long never_called(long count) { return add(count, 2L); }

int main(int argc, char **argv) {
    std::printf("%d\n", count_words(argc > 1 ? argv[1] : "one two three"));
    return 0;
}
