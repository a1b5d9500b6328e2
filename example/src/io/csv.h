#pragma once
#include "sheet/sheet.h"

namespace calc::csv {

void load(Sheet& sheet, const std::string& text);
std::string save(Sheet& sheet);

}  // namespace calc::csv
