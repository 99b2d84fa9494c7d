#include "os/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace fx::os {

unsigned defaultJobs() {
  return std::max(1U, std::thread::hardware_concurrency());
}

void runInOrder(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& finish) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<bool> done(count);
  std::size_t finished = 0;
  std::exception_ptr failure;

  const auto worker = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      std::unique_lock lock(mutex, std::defer_lock);
      try {
        work(i);
        lock.lock();
        done[i] = true;
        // Whoever completes the next item in line also finishes those that were waiting for it.
        while (!failure && finished < count && done[finished]) finish(finished++);
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure) failure = std::current_exception();
        next = count;
      }
    }
  };

  std::vector<std::thread> threads;
  while (threads.size() + 1 < std::min<std::size_t>(jobs, count)) {
    try {
      threads.emplace_back(worker);
    } catch (const std::system_error&) {
      break;  // The system allows no more threads; the ones that started share the work.
    }
  }
  worker();
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fx::os
