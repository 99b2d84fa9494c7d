#include "os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <system_error>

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

}  // namespace

Result<int> runProgram(const Invocation& invocation) {
  std::vector<std::string> words = invocation.words;
  std::vector<std::string> entries = childEnvironment(invocation);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, invocation.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, invocation.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_addopen(&streams, 2, invocation.errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  // The child would inherit the signals that a SignalWatch blocks.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  int cause = 0;
  {
    const Leftovers leftovers;
    cause = posix_spawnp(&child, words.front().c_str(), &streams, &attributes, pointersTo(words).data(),
                         pointersTo(entries).data());
    if (cause == 0) leftovers.processes.insert(child);
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (cause != 0)
    return Error{cause == ENOENT ? "it is not on the PATH" : std::generic_category().message(cause)};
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
