// The answers that need no more than the front end.
#pragma once

#include "tools/lsp/Workspace.h"

namespace tspec::lsp {

/// A request about one open spec.
struct Query {
  const Workspace &workspace;
  const Snapshot &snapshot;
  const json::Object &parameters;

  uint32_t offset() const {
    return offsetOf(snapshot.tree().text, parameters.getObject("position"));
  }
};

/// Thrown where a request cannot be carried out.
struct Refusal {
  std::string reason;
};

json::Value complete(const Query &query);

json::Value hover(const Query &query);
json::Value findDefinition(const Query &query);
json::Value findReferences(const Query &query);
json::Value prepareRename(const Query &query);
json::Value rename(const Query &query);

json::Value documentSymbols(const Query &query);
json::Value workspaceSymbols(const Workspace &workspace, StringRef wanted);
json::Value foldingRanges(const Query &query);
ArrayRef<StringRef> tokenTypes();
json::Value semanticTokens(const Query &query);
json::Value formatDocument(const Query &query);

/// The diagnostics of the spec at `path`. An error in what it imports is shown at the import.
json::Array problemsOf(const Workspace &workspace, const std::string &path, const Sources &sources,
                       const Diagnostics &diagnostics);
json::Value quickFixes(const Query &query);

} // namespace tspec::lsp
