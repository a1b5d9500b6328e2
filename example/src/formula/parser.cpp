#include "formula/parser.h"

#include <stdexcept>

namespace calc::formula {

struct Parser {
  const Token* next;
  char accept(const char* symbols);
  void expect(const char* symbol);
  Tree sum();
  Tree product();
  Tree operand();
  Tree call(const std::string& function);
};

Tree makeOperation(char symbol, Tree left, Tree right) {
  Tree node = std::make_shared<Node>();
  node->type = Node::Operation;
  node->symbol = symbol;
  node->left = std::move(left);
  node->right = std::move(right);
  return node;
}

Address parseAddress(const std::string& name) {
  if (name.size() < 2 || name[0] < 'A' || name[0] > 'Z')
    throw std::invalid_argument("not a cell: " + name);
  return {name[0] - 'A', std::stoi(name.substr(1)) - 1};
}

char Parser::accept(const char* symbols) {
  if (next->kind != Kind::Symbol) return 0;
  for (; *symbols; ++symbols)
    if (next->text[0] == *symbols) return next++->text[0];
  return 0;
}

void Parser::expect(const char* symbol) {
  if (!accept(symbol))
    throw std::invalid_argument(std::string("expected ") + symbol);
}

Tree Parser::sum() {
  Tree tree = product();
  while (char symbol = accept("+-")) tree = makeOperation(symbol, tree, product());
  return tree;
}

Tree Parser::product() {
  Tree tree = operand();
  while (char symbol = accept("*/")) tree = makeOperation(symbol, tree, operand());
  return tree;
}

Tree Parser::operand() {
  if (accept("(")) {
    Tree inner = sum();
    expect(")");
    return inner;
  }
  if (accept("-"))
    return makeOperation('-', std::make_shared<Node>(), operand());
  if (next->kind == Kind::End)
    throw std::invalid_argument("the formula ends early");
  const Token& token = *next++;
  if (accept("(")) return call(token.text);
  Tree node = std::make_shared<Node>();
  if (token.kind == Kind::Number) {
    node->value = std::stod(token.text);
  } else {
    node->type = Node::Reference;
    node->first = parseAddress(token.text);
  }
  return accept("^") ? makeOperation('^', node, operand()) : node;
}

Tree Parser::call(const std::string& function) {
  Tree node = std::make_shared<Node>();
  node->type = Node::Call;
  node->function = function;
  node->first = parseAddress(next->text);
  ++next;
  expect(":");
  node->last = parseAddress(next->text);
  ++next;
  expect(")");
  return node;
}

Tree parse(const std::vector<Token>& tokens) {
  Parser parser{tokens.data()};
  Tree tree = parser.sum();
  if (parser.next->kind != Kind::End)
    throw std::invalid_argument("unexpected " + parser.next->text);
  return tree;
}

}  // namespace calc::formula
