#include "io/csv.h"

#include <cstdio>

namespace calc::csv {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  size_t start = 0;
  for (size_t end; (end = text.find(separator, start)) != text.npos; start = end + 1)
    pieces.push_back(text.substr(start, end - start));
  if (start < text.size()) pieces.push_back(text.substr(start));
  return pieces;
}

std::string unquote(const std::string& field) {
  std::string text;
  for (size_t at = 1; at + 1 < field.size(); ++at) {
    if (field[at] == '"') ++at;
    text += field[at];
  }
  return text;
}

void loadRow(Sheet& sheet, int row, const std::string& line) {
  int column = 0;
  for (const std::string& field : split(line, ','))
    sheet.set({column++, row}, field[0] == '"' ? unquote(field) : field);
}

void load(Sheet& sheet, const std::string& text) {
  int row = 0;
  for (const std::string& line : split(text, '\n')) loadRow(sheet, row++, line);
}

void appendNumber(std::string& out, double value) {
  char digits[32];
  out.append(digits, std::snprintf(digits, sizeof digits, "%.6g", value));
}

std::string save(Sheet& sheet) {
  std::string out;
  for (int row = 0; row < sheet.cells.rows; ++row) {
    for (int column = 0; column < sheet.cells.columns; ++column) {
      if (column > 0) out += ',';
      appendNumber(out, sheet.value({column, row}));
    }
    out += '\n';
  }
  return out;
}

}  // namespace calc::csv
