#include "sheet/statistics.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace calc::stats {

double sum(const std::vector<double>& values) {
  double total = 0;
  for (double value : values) total += value;
  return total;
}

double mean(const std::vector<double>& values) {
  return sum(values) / values.size();
}

double median(std::vector<double>& values) {
  std::sort(values.begin(), values.end());
  size_t middle = values.size() / 2;
  if (values.size() % 2 == 0)
    return (values[middle - 1] + values[middle]) / 2;
  return values[middle];
}

double deviation(const std::vector<double>& values) {
  double centre = mean(values), squares = 0;
  for (double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / values.size());
}

double apply(const std::string& function, std::vector<double>& values) {
  if (function == "SUM") return sum(values);
  if (function == "AVERAGE") return mean(values);
  if (function == "MEDIAN") return median(values);
  if (function == "STDEVP") return deviation(values);
  throw std::invalid_argument("unknown function " + function);
}

}  // namespace calc::stats
