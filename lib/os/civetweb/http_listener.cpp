// CivetWeb gives each connection a thread, but Debian's build gives that thread a stack of 100 KB. So those
// threads only wait, while one of ours runs the handler.
#include "os/http_listener.h"

#include <civetweb.h>
#include <fmt/core.h>

#include <array>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <future>
#include <mutex>

namespace fx::os::sys {
namespace {

using HttpJob = std::packaged_task<HttpResponse(const HttpHandler&)>;

struct HttpJobs {
  std::mutex mutex;
  std::condition_variable arrival;
  std::deque<HttpJob> waiting;
};

/// Never destroyed, since CivetWeb's threads last as long as the process.
HttpJobs& httpJobs() {
  static auto* const kJobs = new HttpJobs();
  return *kJobs;
}

std::optional<std::string> bodyFrom(mg_connection* connection) {
  const long long announced = mg_get_request_info(connection)->content_length;
  if (std::cmp_greater(announced, kLargestHttpBody)) return std::nullopt;
  std::string body;
  std::array<char, 65536> piece;
  while (body.size() <= kLargestHttpBody) {
    const int count = mg_read(connection, piece.data(), piece.size());
    if (count < 0 || (count == 0 && std::cmp_less(body.size(), announced))) break;
    if (count == 0) return body;
    body.append(piece.data(), count);
  }
  return std::nullopt;
}

HttpResponse handOver(const HttpRequest& request) {
  HttpJob job([&request](const HttpHandler& handler) { return handler(request); });
  std::future<HttpResponse> response = job.get_future();
  {
    const std::scoped_lock lock(httpJobs().mutex);
    httpJobs().waiting.push_back(std::move(job));
  }
  httpJobs().arrival.notify_one();
  return response.get();
}

void converse(mg_connection* connection) {
  const mg_request_info& info = *mg_get_request_info(connection);
  HttpRequest request{.method = info.request_method, .path = info.local_uri_raw};
  for (const mg_header& header : std::span(info.http_headers, info.num_headers))
    addHeader(request, header.name, header.value);
  bool hasUnreadBody = info.content_length > 0 || request.headers.contains("transfer-encoding");
  request.readBody = [&] {
    std::optional<std::string> body = bodyFrom(connection);
    hasUnreadBody = !body;
    return body;
  };
  const HttpResponse response = handOver(request);

  std::string head = fmt::format("HTTP/1.1 {} {}\r\nContent-Length: {}\r\n", response.status,
                                 mg_get_response_code_text(nullptr, response.status), response.body.size());
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  if (hasUnreadBody) mg_disable_connection_keep_alive(connection);
  head += hasUnreadBody ? "Connection: close\r\n\r\n" : "\r\n";
  mg_write(connection, head.data(), head.size());
  if (request.method != "HEAD") mg_write(connection, response.body.data(), response.body.size());
}

/// Any result but 0 keeps CivetWeb from handling the request itself.
int beginRequest(mg_connection* connection) {
  try {
    converse(connection);
  } catch (const std::exception&) {
    mg_disable_connection_keep_alive(connection);
  }
  return 1;
}

/// CivetWeb tells why it cannot start only in its log, on the thread that starts it.
thread_local std::string firstComplaint;

int keepComplaint(const mg_connection* /*connection*/, const char* message) {
  if (firstComplaint.empty()) firstComplaint = message;
  return 1;
}

Fault faultInComplaint() {
  constexpr int kWinsockInUse = 10048;
  int code = 0;
  if (std::sscanf(firstComplaint.c_str(), "cannot bind to %*s %d", &code) != 1)
    return {std::errc::io_error, firstComplaint};
  // Winsock's only other usual answer is that the port is reserved.
  if (code > 10000) code = code == kWinsockInUse ? EADDRINUSE : EACCES;
  return faultOf(static_cast<std::errc>(code));
}

}  // namespace

OrFault<std::uint16_t> listenForHttp(std::uint16_t port) {
  const std::string address = fmt::format("127.0.0.1:{}", port);
  // clang-format off
  std::array<const char*, 13> options{
      "listening_ports", address.c_str(),
      "num_threads", "32",
      "enable_keep_alive", "yes",
      "keep_alive_timeout_ms", "10000",
      "tcp_nodelay", "1",
      "decode_url", "no",
      nullptr};
  // clang-format on
  mg_callbacks callbacks{};
  callbacks.begin_request = &beginRequest;
  callbacks.log_message = &keepComplaint;
  mg_init_library(0);
  const mg_context* const server = mg_start(&callbacks, nullptr, options.data());
  mg_server_port taken{};
  if (server == nullptr || mg_get_server_ports(server, 1, &taken) != 1) return faultInComplaint();
  return static_cast<std::uint16_t>(taken.port);
}

void answerNextRequest(const HttpHandler& handler) {
  HttpJobs& jobs = httpJobs();
  std::unique_lock lock(jobs.mutex);
  jobs.arrival.wait(lock, [&] { return !jobs.waiting.empty(); });
  HttpJob job = std::move(jobs.waiting.front());
  jobs.waiting.pop_front();
  lock.unlock();
  job(handler);
}

}  // namespace fx::os::sys
