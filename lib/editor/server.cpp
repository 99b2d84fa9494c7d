#include "editor/server.h"

#include <fmt/core.h>

#include <charconv>
#include <new>

#include "base/utf8.h"
#include "editor/page.h"
#include "effect/json/printer.h"
#include "os/random.h"

namespace fx::editor {
namespace {

constexpr std::string_view kApiFolder = "api/";

/// Takes as long wherever the two differ.
bool isSameSecret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  volatile int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences = differences | (given[i] ^ secret[i]);
  return differences == 0;
}

/// The path below the secret, unless the request is a stranger's.
std::optional<std::string_view> admittedPath(const os::HttpRequest& request, std::uint16_t port,
                                             std::string_view secret) {
  const std::string root = fmt::format("/{}/", secret);
  const std::string_view path = request.path;
  if (!isSameSecret(path.substr(0, root.size()), root)) return std::nullopt;
  const std::string_view below = path.substr(root.size());

  const auto header = [&](std::string_view name) {
    const auto found = request.headers.find(name);
    return found == request.headers.end() ? std::nullopt : std::optional(found->second);
  };
  // A site can make its own name resolve to this machine. Browsers leave out the default port.
  const std::string host = header("host").value_or("");
  const std::string ending = port == 80 && !host.ends_with(":80") ? "" : fmt::format(":{}", port);
  if (host != "127.0.0.1" + ending && host != "localhost" + ending) return std::nullopt;

  const std::optional<std::string> origin = header("origin");
  if (origin ? *origin != "http://" + host : request.method == "POST") return std::nullopt;
  // An image or a script of another site comes without an Origin. The page itself may be opened from a link.
  if (below.starts_with(kApiFolder) && header("sec-fetch-site").value_or("same-origin") != "same-origin")
    return std::nullopt;
  return below;
}

std::optional<std::string> percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2 || byte == 0) return std::nullopt;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

Reply errorReply(int status, std::string_view message) {
  Value body = Value::object();
  body.add("error", Value::string(validUtf8(message)));
  return {.status = status, .body = json::printCompact(body)};
}

Reply replyToCall(const os::HttpRequest& request, std::string_view encodedName, const Answerer& answer) {
  try {
    const std::optional<std::string> name = percentDecoded(encodedName);
    if (!name) return errorReply(400, "the address has a bad percent escape");
    if (request.method == "GET") return answer(false, *name, {});
    if (const std::optional<std::string> body = request.readBody()) return answer(true, *name, *body);
    return errorReply(413,
                      fmt::format("the request is over {} MB, or was cut short", os::kLargestHttpBody >> 20));
  } catch (const std::bad_alloc&) {
    return errorReply(500, "out of memory");
  } catch (const std::exception& error) {
    return errorReply(500, error.what());
  }
}

Reply replyAt(std::string_view path, const os::HttpRequest& request, const Answerer& answer) {
  const bool isCall = path.starts_with(kApiFolder);
  if (request.method != "GET" && !(isCall && request.method == "POST"))
    return errorReply(405, "this method is not allowed here");
  if (isCall) return replyToCall(request, path.substr(kApiFolder.size()), answer);
  if (path.empty()) return {200, "text/html; charset=utf-8", std::string(kPageHtml)};
  if (path == "editor.js") return {200, "text/javascript; charset=utf-8", std::string(kPageScript)};
  if (path == "editor.css") return {200, "text/css; charset=utf-8", std::string(kPageStyle)};
  return errorReply(404, "there is no such file");
}

}  // namespace

os::HttpResponse respond(const os::HttpRequest& request, std::uint16_t port, std::string_view secret,
                         const Answerer& answer) {
  const std::optional<std::string_view> path = admittedPath(request, port, secret);
  if (!path) return {.status = 403};
  Reply reply = replyAt(*path, request, answer);
  return {
      .status = reply.status,
      .headers = {{"Content-Type", std::move(reply.type)},
                  {"Content-Security-Policy",
                   "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                   "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                  {"X-Content-Type-Options", "nosniff"},
                  // With no-referrer, a POST would have the Origin "null".
                  {"Referrer-Policy", "same-origin"},
                  {"Cache-Control", "no-store"},
                  {"Cross-Origin-Resource-Policy", "same-origin"}},
      .body = std::move(reply.body)};
}

Status serve(std::uint16_t port, const std::function<void(const std::string& address)>& onListening,
             const Answerer& answer) {
  const std::string secret = os::randomSecret();
  return os::serveHttp(
      port,
      [&](std::uint16_t taken) {
        port = taken;
        onListening(fmt::format("http://127.0.0.1:{}/{}/", port, secret));
      },
      [&](const os::HttpRequest& request) { return respond(request, port, secret, answer); });
}

}  // namespace fx::editor
