#pragma once
#include <string>
#include <vector>

namespace calc::stats {

// Applies a spreadsheet function such as SUM to values, of which there is at least one.
double apply(const std::string& function, std::vector<double>& values);

}  // namespace calc::stats
