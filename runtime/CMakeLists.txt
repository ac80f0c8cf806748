tspec_library(tspec-runtime
  RestServer.cpp
  StandIn.cpp
  USES tspec-ir tspec-passes
  PRIVATELY_USES httplib::httplib nlohmann_json::nlohmann_json
  # cpp-httplib calls getaddrinfo_a, but its package does not say so.
  anl)
