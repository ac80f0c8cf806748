#pragma once

#include "backends/Html.h"
#include "backends/Target.h"
#include "ir/Trial.h"

namespace tspec::runner {

/// A JSON file for each scenario, and a page that draws them.
OutputFiles emit(const TargetInput &input);
/// A section for each scenario.
void drawScenarios(const TargetInput &input, Html &page);
/// A drawing of each cycle, with the trial's scores if there is one.
void drawCycles(const Scenario &scenario, const Components &components, const Trial *trial,
                Html &page);

/// results.json, junit.xml and index.html.
OutputFiles report(ArrayRef<Trial> trials, const Components &components);
/// The same scenario and hyperparameters with the first learner, or null for that learner's own.
const Trial *baselineOf(const Trial &trial, ArrayRef<Trial> trials);

} // namespace tspec::runner
