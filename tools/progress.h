#pragma once

#include <cstddef>

namespace fx::tools {

/// A bar that redraws itself on one line of the log, and wipes it when it is full. Unless the log is a
/// terminal, it shows nothing.
class Progress {
 public:
  Progress();

  /// `share` goes from 0 to 1.
  void operator()(double share);
  void operator()(std::size_t done, std::size_t all) {
    (*this)(static_cast<double>(done) / static_cast<double>(all));
  }

 private:
  bool visible_;
  int shown_ = -1;
};

}  // namespace fx::tools
