#include "os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

#include "os/leftovers.h"
#include "os/signals.h"

extern "C" char** environ;

namespace fx::os {
namespace {

std::vector<std::string> childEnvironment(const Invocation& invocation) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string text = *entry;
    if (!invocation.environment.contains(text.substr(0, text.find('=')))) entries.push_back(std::move(text));
  }
  for (const auto& [name, value] : invocation.environment) {
    if (!value.empty()) entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

Result<pid_t> spawn(const Invocation& invocation, short flags) {
  std::vector<std::string> words = invocation.words;
  std::vector<std::string> entries = childEnvironment(invocation);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, invocation.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, invocation.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_addopen(&streams, 2, invocation.errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  // The child would inherit the signals that a SignalWatch blocks, and the one that CivetWeb ignores.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           static_cast<short>(flags | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));
  pid_t child = 0;
  const int cause = posix_spawnp(&child, words.front().c_str(), &streams, &attributes,
                                 pointersTo(words).data(), pointersTo(entries).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (cause == 0) return child;
  return Error{cause == ENOENT ? "it is not on the PATH" : std::generic_category().message(cause)};
}

}  // namespace

Status startProgram(const std::vector<std::string>& words) {
  const Result<pid_t> child = spawn({words, {}, "/dev/null", "/dev/null", "/dev/null"}, POSIX_SPAWN_SETSID);
  if (!child) return child.error();
  std::thread([id = *child] { waitpid(id, nullptr, 0); }).detach();
  return kOk;
}

Result<int> runProgram(const Invocation& invocation) {
  pid_t child = 0;
  {
    const Leftovers leftovers;
    const Result<pid_t> spawned = spawn(invocation, 0);
    if (!spawned) return spawned.error();
    child = *spawned;
    leftovers.processes.insert(child);
  }
  int cause = 0;
  int status = 0;
  while (cause == 0 && waitpid(child, &status, 0) < 0) cause = errno == EINTR ? 0 : errno;
  Leftovers().processes.erase(child);
  if (cause != 0) return Error{std::generic_category().message(cause)};
  // Ctrl-C reaches both of us, in either order.
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) endByInterruption(SIGINT);
  if (!WIFEXITED(status)) return Error{"it was ended by a signal"};
  return WEXITSTATUS(status);
}

}  // namespace fx::os
