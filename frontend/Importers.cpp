#include "frontend/Importers.h"

#include "frontend/dialogflow_es/Importer.h"

namespace tspec {

ArrayRef<Importer> importers() {
  static constexpr Importer all[] = {
      {"Dialogflow ES", dialogflow_es::findRoots, dialogflow_es::read},
  };
  return all;
}

} // namespace tspec
