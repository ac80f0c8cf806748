#include "runtime/RestServer.h"

#include "runtime/SafeJson.h"

#include <httplib.h>

namespace tspec {
namespace {

using Json = nlohmann::ordered_json;
using Handler = std::function<Json(const Json &request, const std::string &text)>;

/// Routes POSTs of a JSON object that has text under `key`.
void route(httplib::Server &server, const std::string &path, const std::string &key,
           const Handler &handler) {
  server.Post(path, [=](const httplib::Request &request, httplib::Response &response) {
    Json body = parseUntrusted(request.body);
    Json answer;
    if (body.is_object() && body[key].is_string()) {
      answer = handler(body, body[key]);
    } else {
      response.status = httplib::BadRequest_400;
      answer["error"] = fmt::format("expected a JSON object with a string \"{}\"", key);
    }
    response.set_content(dump(answer), "application/json");
  });
}

Json converse(StandIn &bot, const Json &request, const std::string &text) {
  Json sender = request.value("sender", Json("default"));
  Answer answer = bot.say(sender.is_string() ? sender.get<std::string>() : sender.dump(), text);
  Json messages = Json::array();
  for (const Bubble &bubble : answer.bubbles) {
    Json message{{"recipient_id", sender}, {"text", bubble.text}, {"intent", *answer.intent}};
    for (const std::string &button : bubble.buttons)
      message["buttons"].push_back({{"title", button}, {"payload", button}});
    if (!bubble.image.empty())
      message["image"] = bubble.image;
    messages.push_back(std::move(message));
  }
  return messages;
}

} // namespace

bool serveRest(StandIn &bot, const std::string &host, int port,
               llvm::function_ref<void(int)> onListening) {
  httplib::Server server;
  // An idle keep-alive connection holds a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(8, 256); };
  server.set_payload_max_length(limits::Megabyte);
  server.set_tcp_nodelay(true);
  // The library's default would let a second server share the port unnoticed.
  server.set_socket_options([](socket_t socket) {
    int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });

  route(server, "/webhooks/rest/webhook", "message",
        [&](const Json &request, const std::string &text) { return converse(bot, request, text); });
  route(server, "/model/parse", "text", [&](const Json &, const std::string &text) {
    return Json{{"text", text},
                {"intent", {{"name", bot.recognise(text)}, {"confidence", 1}}},
                {"entities", Json::array()}};
  });
  server.Get("/conversations/(.+)/tracker",
             [&](const httplib::Request &request, httplib::Response &response) {
               Json heard{{"intent", {{"name", bot.lastIntentOf(request.matches[1].str())}}}};
               Json tracker{{"latest_message", heard},
                            {"events", Json::array({{{"event", "user"}, {"parse_data", heard}}})}};
               response.set_content(dump(tracker), "application/json");
             });
  for (const char *path : {"/", "/webhooks/rest/?"})
    server.Get(path, [](const httplib::Request &, httplib::Response &response) {
      response.set_content(R"({"status":"ok"})", "application/json");
    });

  if (port == 0)
    port = server.bind_to_any_port(host);
  else if (!server.bind_to_port(host, port))
    port = -1;
  if (port < 0)
    return false;
  onListening(port);
  return server.listen_after_bind();
}

} // namespace tspec
