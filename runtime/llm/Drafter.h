#pragma once

#include "runtime/llm/Llm.h"

namespace tspec {

/// Spec text for the use cases that the sentences describe, or nothing if the LLM gave none. Every
/// citation is one of the sentences, whatever the LLM says.
std::optional<std::string> draftUseCases(ArrayRef<std::string> sentences, Llm &llm);

} // namespace tspec
