#include "os/http_server.h"

#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "base/text.h"
#include "os/http_listener.h"

namespace fx::os {
namespace {

/// Threads that answer requests. One more starts when all are busy, since a thread is costly under Node.
class AnsweringThreads {
 public:
  explicit AnsweringThreads(const HttpHandler& handler) : handler_(handler) {}

  [[noreturn]] void join() {
    const HttpHandler counted = [this](const HttpRequest& request) {
      if (--idle_ == 0) startAnother();
      HttpResponse response = answer(request);
      ++idle_;
      return response;
    };
    while (true) sys::answerNextRequest(counted);
  }

 private:
  /// A browser opens six connections to a server.
  static constexpr int kMostThreads = 12;

  HttpResponse answer(const HttpRequest& request) const {
    try {
      return handler_(request);
    } catch (...) {
      return {.status = 500};
    }
  }

  void startAnother() {
    if (started_ >= kMostThreads) return;
    ++idle_;
    try {
      std::thread([this] { join(); }).detach();
      ++started_;
    } catch (const std::exception&) {
      --idle_;
    }
  }

  const HttpHandler& handler_;
  std::atomic<int> started_ = 1;
  std::atomic<int> idle_ = 1;
};

}  // namespace

void sys::addHeader(HttpRequest& request, std::string_view name, std::string_view value) {
  const auto [header, isNew] = request.headers.try_emplace(lowerCase(name), value);
  if (!isNew) header->second.append(", ").append(value);
}

Status serveHttp(std::uint16_t port, const std::function<void(std::uint16_t port)>& onListening,
                 const HttpHandler& handler) {
  const sys::OrFault<std::uint16_t> taken = sys::listenForHttp(port);
  if (!taken) return Error{fmt::format("cannot listen on 127.0.0.1:{}: {}", port, taken.error().message)};
  onListening(*taken);
  AnsweringThreads(handler).join();
}

}  // namespace fx::os
