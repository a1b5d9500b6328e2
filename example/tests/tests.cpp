#include <cassert>

#include "io/csv.h"

double compute(const std::string& formula) {
  calc::Sheet sheet(4, 1);
  calc::csv::load(sheet, "1,8,3,=" + formula);
  return sheet.value({3, 0});
}

bool refused(const std::string& formula) {
  try {
    compute(formula);
  } catch (const std::logic_error&) {
    return true;
  }
  return false;
}

int main() {
  assert(compute("1 + 2 * 3") == 7);
  assert(compute("(b1 - 2) / C1") == 2);
  assert(compute("2^C1 + 0.5") == 8.5);
  assert(compute("SUM(A1:C1) + AVERAGE(A1:C1)") == 16);
  assert(compute("MEDIAN(A1:C1)") == 3);
  assert(compute("MEDIAN(A1:B1)") == 4.5);
  assert(compute("STDEVP(A1:B1)") == 3.5);
  for (const char* formula : {"1 / 0", "D1", "(1", "1 $ 2", "Z9", "FOO(A1:B1)"}) assert(refused(formula));

  calc::Sheet sheet(2, 2);
  calc::csv::load(sheet, "2,=A1*2\n5,=A1*2\n");
  sheet.recalculate();
  assert(calc::csv::save(sheet) == "2,4\n5,4\n");

  calc::formula::Cache cache(8);
  assert(cache.compile("1") == cache.compile("1"));
  assert(cache.size() == 1);
  cache.clear();
  assert(cache.size() == 0);
}
