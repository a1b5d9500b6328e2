#pragma once
#include <unordered_map>

#include "formula/parser.h"

namespace calc::formula {

// Parses each distinct formula once, for as many formulas as it has room for.
class Cache {
 public:
  explicit Cache(size_t capacity);
  Tree compile(const std::string& source);
  bool full() const;
  size_t size() const;
  void clear();

 private:
  std::unordered_map<std::string, Tree> trees_;
  size_t capacity_;
};

}  // namespace calc::formula
