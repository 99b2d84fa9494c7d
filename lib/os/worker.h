#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"

/// Isolation for code that runs a user's shader.
namespace fx::os {

/// Answers requests in a copy of this process, so that code which hangs or crashes, such as a graphics
/// driver, cannot take the run with it. A build that loads no `Library` has no use for one, and every request
/// fails.
class Worker {
 public:
  /// In the copy no other thread runs, so this must take no lock that one of them may have held.
  using Answer = std::function<std::string(std::string_view request)>;
  using Environment = std::vector<std::pair<std::string, std::string>>;

  struct Failure {
    std::string message;
    bool timedOut = false;
  };

  /// The copy is made at the first request. It gets those of `defaults` that the environment does not set.
  Worker(Answer answer, Environment defaults) : answer_(std::move(answer)), defaults_(std::move(defaults)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Adds `seconds` to the processor time that the copy may use, and waits for its answer. After a failure
  /// the worker is of no further use.
  Result<std::string, Failure> ask(std::string_view request, double seconds);

 private:
  bool start();
  [[noreturn]] void serve(int socket);
  Failure stop();

  Answer answer_;
  Environment defaults_;
  int process_ = -1;
  int socket_ = -1;
  double allowance_ = 0;
};

}  // namespace fx::os
