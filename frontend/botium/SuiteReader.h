#pragma once

#include "frontend/TextFile.h"
#include "ir/Suite.h"

namespace tspec::botium {

/// Reads the Botium suite in a folder or zip. Utterance lists are not multiplied out: a turn keeps
/// all its texts, and Case::copies says how many cases Botium would run.
std::vector<Case> readSuite(ReadContext context, StringRef path);

} // namespace tspec::botium
