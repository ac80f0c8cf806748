// What `tspec evolve` stores, and reads again to go on.
#pragma once

#include "backends/Target.h"

namespace tspec {

/// The file of tests, which is compiled after the inputs.
constexpr StringRef PopulationFile = "population.ts";

OutputFiles storeLineage(const Society &society, const Lineage &lineage);
/// `tests` are those of the population's file. Gives up if the state cannot be read.
Lineage loadLineage(StringRef folder, ArrayRef<MessageTest> tests);

} // namespace tspec
