// The parts of the coverage page that every kind of suite has.
#pragma once

#include "backends/Html.h"
#include "ir/Coverage.h"

namespace tspec {

/// With commas between the thousands.
std::string grouped(uint64_t number);
void writeCriteria(const Coverage &coverage, Html &page);
void writeGaps(const Coverage &coverage, const Sources &sources, Html &page);

} // namespace tspec
