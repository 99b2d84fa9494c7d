#include "os/process.h"

#include <cerrno>
#include <system_error>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "os/console.h"
#include "os/native.h"
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "os/leftovers.h"
#include "os/signals.h"

extern "C" char** environ;
#endif

namespace fx::os {

#if defined(_WIN32)
namespace {

/// Quotes one argument as the C runtime takes it apart again.
std::wstring quotedArgument(const std::string& word) {
  std::wstring quoted = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : nativePath(word).wstring()) {
    if (c == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, L'\\') + L"\" ";
}

std::wstring environmentBlock(const Invocation& invocation) {
  std::wstring block;
  wchar_t* const inherited = GetEnvironmentStringsW();
  for (const wchar_t* entry = inherited; *entry != 0; entry += wcslen(entry) + 1) {
    const std::wstring text = entry;
    if (!invocation.environment.contains(utf8Path(text.substr(0, text.find(L'='))))) block += text + L'\0';
  }
  FreeEnvironmentStringsW(inherited);
  for (const auto& [name, value] : invocation.environment) {
    if (!value.empty()) block += nativePath(name + '=' + value).wstring() + L'\0';
  }
  return block + L'\0';
}

HANDLE inheritableFile(const std::string& path, DWORD access, DWORD creation) {
  SECURITY_ATTRIBUTES inherit{sizeof(inherit), nullptr, TRUE};
  return CreateFileW(nativePath(path).c_str(), access, FILE_SHARE_READ, &inherit, creation, 0, nullptr);
}

}  // namespace

Result<int> runProgram(const Invocation& invocation) {
  // The default search would try the working folder first, which may be a stranger's checkout.
  std::wstring program(32768, L'\0');
  program.resize(SearchPathW(nativePath(environment("PATH").value_or("")).c_str(),
                             nativePath(invocation.words.front()).c_str(), L".exe",
                             static_cast<DWORD>(program.size()), program.data(), nullptr));
  if (program.empty()) return Error{"it is not on the PATH"};
  std::wstring line;
  for (const std::string& word : invocation.words) line += quotedArgument(word);
  std::wstring block = environmentBlock(invocation);

  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = inheritableFile(invocation.input, GENERIC_READ, OPEN_EXISTING);
  start.hStdOutput = inheritableFile(invocation.output, GENERIC_WRITE, CREATE_ALWAYS);
  start.hStdError = inheritableFile(invocation.errors, GENERIC_WRITE, CREATE_ALWAYS);
  PROCESS_INFORMATION child{};
  const bool started = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                      CREATE_UNICODE_ENVIRONMENT, block.data(), nullptr, &start, &child) != 0;
  const auto cause = static_cast<int>(GetLastError());
  for (HANDLE file : {start.hStdInput, start.hStdOutput, start.hStdError}) CloseHandle(file);
  if (!started) return Error{std::system_category().message(cause)};
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return static_cast<int>(status);
}

#else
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
#endif

}  // namespace fx::os
