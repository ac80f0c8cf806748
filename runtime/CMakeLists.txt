tspec_library(tspec-runtime
  CaseRunner.cpp
  Connector.cpp
  Http.cpp
  Peer.cpp
  RestServer.cpp
  ScenarioRunner.cpp
  StandIn.cpp
  USES tspec-ir tspec-passes
  PRIVATELY_USES CURL::libcurl httplib::httplib nlohmann_json::nlohmann_json
  # cpp-httplib calls getaddrinfo_a, but its package does not say so.
  anl)
