#include "os/worker.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "os/leftovers.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define FXGATE_SANITIZED true
#elif defined(__has_feature)
#define FXGATE_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define FXGATE_SANITIZED false
#endif

namespace fx::os {
namespace {

/// A copy that waits for a device uses no processor time, so there is a generous limit on the clock too.
constexpr int kWorkerSilenceMs = 120'000;
constexpr rlim_t kWorkerDataBytes = rlim_t{3} << 30;

struct MessageHead {
  std::size_t size = 0;
  double allowance = 0;
};

bool sendAll(int socket, const void* data, std::size_t size) {
  for (const char* at = static_cast<const char*>(data); size > 0;) {
    const ssize_t sent = send(socket, at, size, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent <= 0) return false;
    at += sent;
    size -= static_cast<std::size_t>(sent);
  }
  return true;
}

bool receiveAll(int socket, void* data, std::size_t size, int patienceMs) {
  for (char* at = static_cast<char*>(data); size > 0;) {
    pollfd waiting{socket, POLLIN, 0};
    const int ready = poll(&waiting, 1, patienceMs);
    const ssize_t got = ready > 0 ? recv(socket, at, size, 0) : ready;
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    at += got;
    size -= static_cast<std::size_t>(got);
  }
  return true;
}

bool sendMessage(int socket, std::string_view body, double allowance) {
  const MessageHead head{body.size(), allowance};
  return sendAll(socket, &head, sizeof head) && sendAll(socket, body.data(), body.size());
}

bool receiveMessage(int socket, MessageHead& head, std::string& body, int patienceMs) {
  if (!receiveAll(socket, &head, sizeof head, patienceMs)) return false;
  body.resize(head.size);
  return receiveAll(socket, body.data(), body.size(), patienceMs);
}

/// SIGPROF ends the process once it has used `seconds` in all.
void limitProcessorTime(double seconds) {
  const double left = std::max(0.001, seconds - static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(left);
  timer.it_value.tv_usec =
      static_cast<suseconds_t>((left - static_cast<double>(timer.it_value.tv_sec)) * 1e6);
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

Worker::~Worker() {
  if (process_ > 0) stop();
}

bool Worker::start() {
  // Without this lock another copy could inherit this one's end, and keep it open after this one has died.
  const Leftovers leftovers;
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return false;
  process_ = fork();
  close(ends[process_ == 0 ? 0 : 1]);
  if (process_ == 0) serve(ends[1]);
  socket_ = ends[0];
  if (process_ < 0) close(socket_);
  if (process_ > 0) leftovers.processes.insert(process_);
  return process_ > 0;
}

void Worker::serve(int socket) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::signal(SIGPROF, SIG_DFL);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  // A sanitizer has mapped terabytes by now, and could map no more under a cap.
  const rlimit memory{kWorkerDataBytes, kWorkerDataBytes};
  if (!FXGATE_SANITIZED) setrlimit(RLIMIT_DATA, &memory);
  for (const auto& [name, value] : defaults_) setenv(name.c_str(), value.c_str(), 0);
  try {
    MessageHead head;
    for (std::string request; receiveMessage(socket, head, request, -1);) {
      limitProcessorTime(head.allowance);
      if (!sendMessage(socket, answer_(request), 0)) break;
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

Worker::Failure Worker::stop() {
  const Leftovers leftovers;
  leftovers.processes.erase(process_);
  kill(process_, SIGKILL);
  close(socket_);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = -1;
  const bool timedOut = WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGKILL);
  return {timedOut ? "it took too long" : "it crashed", timedOut};
}

Result<std::string, Worker::Failure> Worker::ask(std::string_view request, double seconds) {
  if (process_ < 0 && !start()) return Failure{"no process could be started"};
  allowance_ += seconds;
  MessageHead head;
  std::string answer;
  if (sendMessage(socket_, request, allowance_) && receiveMessage(socket_, head, answer, kWorkerSilenceMs))
    return answer;
  return stop();
}

}  // namespace fx::os
