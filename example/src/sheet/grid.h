#pragma once
#include <stdexcept>
#include <vector>

namespace calc {

template <typename T>
class Grid {
 public:
  Grid(int columns, int rows) : columns(columns), rows(rows), cells_(columns * rows) {}
  T& at(int column, int row);
  const int columns, rows;

 private:
  std::vector<T> cells_;
};

template <typename T>
T& Grid<T>::at(int column, int row) {
  if (column < 0 || column >= columns || row < 0 || row >= rows)
    throw std::out_of_range("no such cell");
  return cells_[row * columns + column];
}

}  // namespace calc
