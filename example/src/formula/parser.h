#pragma once
#include <memory>

#include "formula/lexer.h"

namespace calc::formula {

struct Address {
  int column, row;
};

struct Node;
using Tree = std::shared_ptr<Node>;

struct Node {
  enum { Constant, Reference, Operation, Call } type;
  double value;
  char symbol;
  std::string function;
  Address first, last;
  Tree left, right;
};

Address parseAddress(const std::string& name);
Tree parse(const std::vector<Token>& tokens);

}  // namespace calc::formula
