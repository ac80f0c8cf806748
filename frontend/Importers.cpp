#include "frontend/Importers.h"

#include "frontend/conga/Importer.h"
#include "frontend/dialogflow_cx/Importer.h"
#include "frontend/dialogflow_es/Importer.h"
#include "frontend/rasa/Importer.h"
#include "frontend/sensei/Importer.h"
#include "frontend/taskyto/Importer.h"
#include "frontend/tracer/Importer.h"

namespace tspec {

StringRef topFolder(const FileTree &tree) {
  if (tree.paths().empty())
    return "";
  StringRef first = tree.paths().front();
  StringRef shared =
      first.take_front(std::ranges::mismatch(first, tree.paths().back()).in1 - first.begin());
  return shared.take_front(shared.rfind('/') + 1);
}

ArrayRef<Importer> importers() {
  static constexpr Importer all[] = {
      {"Dialogflow ES", dialogflow_es::findRoots, dialogflow_es::read},
      {"Dialogflow CX", dialogflow_cx::findRoots, dialogflow_cx::read},
      {"Rasa", rasa::findRoots, rasa::read},
      {"CONGA", conga::findRoots, conga::read},
      {"Taskyto", taskyto::findRoots, taskyto::read},
      {"TRACER", tracer::findRoots, tracer::read},
      {"SENSEI", sensei::findRoots, sensei::read},
  };
  return all;
}

} // namespace tspec
