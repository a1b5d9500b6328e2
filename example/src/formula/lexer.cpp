#include "formula/lexer.h"

#include <cctype>
#include <cstring>
#include <stdexcept>

namespace calc::formula {

Token scanNumber(const std::string& source, size_t& at) {
  size_t start = at;
  while (std::isdigit(source[at]) || source[at] == '.') ++at;
  return {Kind::Number, source.substr(start, at - start)};
}

Token scanName(const std::string& source, size_t& at) {
  std::string name;
  while (std::isalnum(source[at])) name += std::toupper(source[at++]);
  return {Kind::Name, name};
}

std::vector<Token> tokenize(const std::string& source) {
  std::vector<Token> tokens;
  tokens.reserve(source.size() + 1);
  for (size_t at = 0; at < source.size();) {
    if (source[at] == ' ')
      ++at;
    else if (std::isdigit(source[at]))
      tokens.push_back(scanNumber(source, at));
    else if (std::isalpha(source[at]))
      tokens.push_back(scanName(source, at));
    else if (std::strchr("+-*/^():", source[at]))
      tokens.push_back({Kind::Symbol, {source[at++]}});
    else
      throw std::invalid_argument("stray character in " + source);
  }
  tokens.push_back({Kind::End, ""});
  return tokens;
}

}  // namespace calc::formula
