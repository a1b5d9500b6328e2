#include <stdlib.h>
#include <string.h>

__attribute__((cold, noinline)) void complain(const char *word) { getenv(word); }

static inline int is_vowel(char letter) {
    switch (letter) {
    case 'a': case 'e': case 'i': return 1;
    default: return 0;
    }
}

int tally(const char *word) {
    if (__builtin_expect(word == NULL, 0)) abort();
    if (strcmp(word, "none") == 0) return 0;
    int vowels = 0;
    for (const char *at = word; *at; at++) {
        if (*at < 0) complain(word);
        vowels += is_vowel(*at);
    }
    return vowels;
}

int count(const char *word) __attribute__((alias("tally")));

int main(int argc, char **argv) { return argc > 1 ? count(argv[1]) : 0; }
