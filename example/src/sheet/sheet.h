#pragma once
#include "formula/cache.h"
#include "sheet/grid.h"

namespace calc {

class Sheet {
 public:
  struct Cell {
    std::string text;
    double value;
    enum { Stale, Computing, Fresh } state;
  };

  Sheet(int columns, int rows);
  void set(formula::Address address, std::string text);
  double value(formula::Address address);
  void recalculate();

  Grid<Cell> cells;

 private:
  double evaluate(const formula::Node& node);
  std::vector<double> range(formula::Address first, formula::Address last);

  formula::Cache formulas_;
};

}  // namespace calc
