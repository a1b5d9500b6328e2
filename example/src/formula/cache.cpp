#include "formula/cache.h"

namespace calc::formula {

// For formulas that no longer fit in the cache.
Tree compileUncached(std::string source) {
  for (char& c : source) c = c < ' ' ? ' ' : c == '[' ? '(' : c == ']' ? ')' : c >= 'a' && c <= 'z' ? c - 32 : c;
  return parse(tokenize(source));
}

Cache::Cache(size_t capacity) : capacity_(capacity) {
  trees_.reserve(capacity);
}

bool Cache::full() const {
  return trees_.size() >= capacity_;
}

Tree Cache::compile(const std::string& source) {
  auto found = trees_.find(source);
  if (found != trees_.end()) return found->second;
  if (full()) return compileUncached(source);
  Tree tree = parse(tokenize(source));
  trees_.emplace(source, tree);
  return tree;
}

size_t Cache::size() const {
  return trees_.size();
}

void Cache::clear() {
  trees_.clear();
}

}  // namespace calc::formula
