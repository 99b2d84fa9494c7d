#include "os/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <stdexcept>
#include <thread>

namespace fx::os {
namespace {

using Step = std::function<void(std::size_t)>;

bool fitsInMemory(const Step& work, std::size_t i) {
  try {
    work(i);
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  } catch (const std::length_error&) {
    return false;
  }
}

/// Lets work run side by side, and alone after it has run out of memory.
class MemoryTurns {
 public:
  void run(const Step& work, const Step& starved, std::size_t i, bool hasNeighbours) {
    std::unique_lock queue(queue_);
    std::shared_lock together(working_);
    queue.unlock();
    if (fitsInMemory(work, i)) return;
    together.unlock();
    // Without the queue, new work would keep starting, and this turn might come only at the end of the run.
    const std::scoped_lock first(queue_);
    const std::scoped_lock alone(working_);
    if (!hasNeighbours || !fitsInMemory(work, i)) starved(i);
  }

 private:
  std::mutex queue_;
  std::shared_mutex working_;
};

/// While one exists, an allocation of its thread that fails waits a while for a neighbour to free memory. It
/// is for what cannot be done twice, such as printing.
class MemoryPatience {
 public:
  MemoryPatience() {
    [[maybe_unused]] static const std::new_handler kEarlier = std::set_new_handler([] {
      if (waitsLeft() == 0) throw std::bad_alloc();
      --waitsLeft();
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    });
    waitsLeft() = 200;
  }
  MemoryPatience(const MemoryPatience&) = delete;
  MemoryPatience& operator=(const MemoryPatience&) = delete;
  ~MemoryPatience() { waitsLeft() = 0; }

 private:
  static int& waitsLeft() {
    thread_local int waits = 0;
    return waits;
  }
};

}  // namespace

unsigned defaultJobs() {
  return std::max(1U, std::thread::hardware_concurrency());
}

void runInOrder(std::size_t count, unsigned jobs, const Step& work, const Step& finish, const Step& starved) {
  const std::size_t wanted = std::min<std::size_t>(jobs, count);
  MemoryTurns turns;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<bool> done(count);
  std::size_t finished = 0;
  std::exception_ptr failure;

  const auto worker = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      std::unique_lock lock(mutex, std::defer_lock);
      try {
        starved ? turns.run(work, starved, i, wanted > 1) : work(i);
        std::optional<MemoryPatience> patience;
        if (starved && wanted > 1) patience.emplace();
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
  while (threads.size() + 1 < wanted) {
    try {
      threads.emplace_back(worker);
    } catch (const std::exception&) {
      break;  // The system allows no more threads; the ones that started share the work.
    }
  }
  worker();
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fx::os
