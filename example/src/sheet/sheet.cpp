#include "sheet/sheet.h"

#include <cmath>

#include "sheet/statistics.h"

namespace calc {

using formula::Address;
using formula::Node;

constexpr size_t kCachedFormulas = 256;

double operate(char symbol, double left, double right) {
  switch (symbol) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '^': return std::pow(left, right);
  }
  if (right == 0)
    throw std::domain_error("division by zero");
  return left / right;
}

Sheet::Sheet(int columns, int rows) : cells(columns, rows), formulas_(kCachedFormulas) {}

void Sheet::set(Address address, std::string text) {
  Cell& cell = cells.at(address.column, address.row);
  cell.text = std::move(text);
  cell.state = Cell::Stale;
}

double Sheet::value(Address address) {
  Cell& cell = cells.at(address.column, address.row);
  if (cell.state == Cell::Fresh) return cell.value;
  if (cell.state == Cell::Computing)
    throw std::domain_error("circular reference");
  cell.state = Cell::Computing;
  if (cell.text[0] == '=')
    cell.value = evaluate(*formulas_.compile(cell.text.substr(1)));
  else
    cell.value = std::atof(cell.text.c_str());
  cell.state = Cell::Fresh;
  return cell.value;
}

std::vector<double> Sheet::range(Address first, Address last) {
  std::vector<double> values;
  for (int row = first.row; row <= last.row; ++row)
    for (int column = first.column; column <= last.column; ++column)
      values.push_back(value({column, row}));
  if (values.empty())
    throw std::invalid_argument("empty range");
  return values;
}

double Sheet::evaluate(const Node& node) {
  if (node.type == Node::Constant) return node.value;
  if (node.type == Node::Reference) return value(node.first);
  if (node.type == Node::Operation)
    return operate(node.symbol, evaluate(*node.left), evaluate(*node.right));
  std::vector<double> values = range(node.first, node.last);
  return stats::apply(node.function, values);
}

void Sheet::recalculate() {
  for (int row = 0; row < cells.rows; ++row)
    for (int column = 0; column < cells.columns; ++column)
      cells.at(column, row).state = Cell::Stale;
  for (int row = 0; row < cells.rows; ++row)
    for (int column = 0; column < cells.columns; ++column)
      value({column, row});
}

}  // namespace calc
