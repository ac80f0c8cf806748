#include "frontend/Importers.h"

#include "frontend/dialogflow_es/Importer.h"
#include "frontend/sensei/Importer.h"
#include "frontend/taskyto/Importer.h"
#include "frontend/tracer/Importer.h"

namespace tspec {

ArrayRef<Importer> importers() {
  static constexpr Importer all[] = {
      {"Dialogflow ES", dialogflow_es::findRoots, dialogflow_es::read},
      {"Taskyto", taskyto::findRoots, taskyto::read},
      {"TRACER", tracer::findRoots, tracer::read},
      {"SENSEI", sensei::findRoots, sensei::read},
  };
  return all;
}

} // namespace tspec
