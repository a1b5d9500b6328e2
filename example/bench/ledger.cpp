// Loads a sales ledger, recalculates it a few times, and saves it.
#include <cstdio>

#include "io/csv.h"

constexpr int kRows = 1000, kWindow = 16, kRounds = 100, kRecalculations = 4;

std::string makeLedger() {
  std::string text;
  for (int row = 1; row <= kRows; ++row) {
    std::string r = std::to_string(row), from = std::to_string(row > kWindow ? row - kWindow : 1);
    text += std::to_string(row * 37 % 101) + "," + std::to_string(row * 53 % 89) + ".95";
    text += ",=(a" + r + " * b" + r + " - 4.5) * 1.02^3";
    text += ",=median( c" + from + " : c" + r + " )";
    text += ",=( c" + r + " - average( c" + from + " : c" + r + " ) )";
    text += " / ( 1 + stdevp( c" + from + " : c" + r + " ) )\n";
  }
  return text;
}

int main() {
  std::string ledger = makeLedger();
  size_t bytes = 0;
  for (int round = 0; round < kRounds; ++round) {
    calc::Sheet sheet(5, kRows);
    calc::csv::load(sheet, ledger);
    for (int i = 0; i < kRecalculations; ++i) sheet.recalculate();
    bytes += calc::csv::save(sheet).size();
  }
  std::printf("%zu bytes saved\n", bytes);
}
