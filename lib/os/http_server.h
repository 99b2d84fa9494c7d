#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/result.h"

/// An HTTP server that only this machine can reach.
namespace fx::os {

inline constexpr std::size_t kLargestHttpBody = std::size_t{64} << 20;

struct HttpRequest {
  std::string method;
  /// As it was sent, without the query.
  std::string path;
  /// By their names in lower case. The values of a repeated one are joined by commas.
  std::map<std::string, std::string, std::less<>> headers;
  /// Receives the body, so that a refusal need not. Empty if it is cut short or over `kLargestHttpBody`.
  std::function<std::optional<std::string>()> readBody;
};

struct HttpResponse {
  int status = 200;
  /// Without those for the length and the connection.
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
};

/// Called from several threads at once. An exception becomes a bare 500.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

/// Listens on 127.0.0.1, at any free port for 0, and answers from when `onListening` returns until the
/// process ends. So it returns only if it cannot listen.
Status serveHttp(std::uint16_t port, const std::function<void(std::uint16_t port)>& onListening,
                 const HttpHandler& handler);

}  // namespace fx::os
