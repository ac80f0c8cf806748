tspec_library(tspec-runtime
  CaseRunner.cpp
  Connector.cpp
  Conversation.cpp
  Http.cpp
  JsonClient.cpp
  Listener.cpp
  Peer.cpp
  RestServer.cpp
  ScenarioRunner.cpp
  StandIn.cpp
  agents/A2a.cpp
  agents/Acl.cpp
  agents/Content.cpp
  agents/Fipa.cpp
  agents/Observer.cpp
  agents/Peers.cpp
  agents/Proxy.cpp
  agents/Sexpr.cpp
  explore/Chart.cpp
  explore/Clues.cpp
  explore/Drift.cpp
  explore/Explorer.cpp
  explore/Inference.cpp
  llm/Drafter.cpp
  llm/Llm.cpp
  llm/Schema.cpp
  USES tspec-ir tspec-passes
  PRIVATELY_USES CURL::libcurl httplib::httplib nlohmann_json::nlohmann_json pugixml::pugixml re2::re2
  # cpp-httplib calls getaddrinfo_a, but its package does not say so.
  anl)
