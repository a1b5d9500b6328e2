#pragma once
#include <string>
#include <vector>

namespace calc::formula {

enum class Kind { Number, Name, Symbol, End };

struct Token {
  Kind kind;
  std::string text;
};

std::vector<Token> tokenize(const std::string& source);

}  // namespace calc::formula
