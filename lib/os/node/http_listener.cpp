#include "os/http_listener.h"

#include "base/text.h"
#include "os/node/host.h"

namespace fx::os::sys {
namespace {

/// Calls a function of http.js, on the main thread.
template <typename... Arguments>
OrFault<node::val> askHttp(const char* name, const Arguments&... arguments) {
  return node::ask("http", node::val(name), arguments...);
}

}  // namespace

OrFault<std::uint16_t> listenForHttp(std::uint16_t port) {
  const OrFault<node::val> taken = askHttp("listen", port);
  if (!taken) return taken.error();
  return taken->as<std::uint16_t>();
}

void answerNextRequest(const HttpHandler& handler) {
  const OrFault<node::val> next = askHttp("nextRequest");
  if (!next) return;
  const node::val id = (*next)["id"];
  HttpRequest request{.method = (*next)["method"].as<std::string>(),
                      .path = (*next)["path"].as<std::string>()};
  const std::string lines = (*next)["headers"].as<std::string>();
  const std::vector<std::string_view> namesAndValues = split(lines, '\n');
  for (std::size_t i = 0; i + 1 < namesAndValues.size(); i += 2)
    addHeader(request, namesAndValues[i], namesAndValues[i + 1]);
  request.readBody = [&] {
    const OrFault<node::val> body = askHttp("readBody", id, kLargestHttpBody);
    return body ? std::optional(body->as<std::string>()) : std::nullopt;
  };

  const HttpResponse response = handler(request);
  node::val headers = node::val::array();
  for (const auto& [name, value] : response.headers) headers.call<void>("push", name, value);
  static_cast<void>(askHttp("respond", id, response.status, headers, node::bytesOf(response.body)));
}

}  // namespace fx::os::sys
