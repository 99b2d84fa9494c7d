#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "os/http_server.h"

/// Serves the editor's page and carries its calls. Other users of the machine and every site in the browser
/// can reach the port, so a request must hold the address's secret and come from the page itself.
namespace fx::editor {

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body;
};

/// `name` is what follows "api/" in the path, percent-decoded once; `body` is empty for GET. Called from
/// several threads. An exception becomes a 500 with `{"error": message}`.
using Answerer = std::function<Reply(bool isPost, std::string_view name, std::string_view body)>;

/// Listens on 127.0.0.1 (port 0 = any free), calls `onListening` with the whole address, and serves until the
/// process ends.
Status serve(std::uint16_t port, const std::function<void(const std::string& address)>& onListening,
             const Answerer& answer);

/// What `serve` makes of one request, at the address `http://127.0.0.1:PORT/SECRET/`.
os::HttpResponse respond(const os::HttpRequest& request, std::uint16_t port, std::string_view secret,
                         const Answerer& answer);

}  // namespace fx::editor
