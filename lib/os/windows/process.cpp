#include "os/process.h"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstring>

#include "os/leftovers.h"
#include "os/signals.h"
#include "os/windows/win32.h"

namespace fx::os {
namespace {

/// Quotes one argument as the C runtime takes it apart again. A plain one stays bare, since rundll32 passes
/// on the rest of its line as it is.
std::wstring quotedArgument(const std::string& word) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr(",./:", c) != nullptr;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return win32::wide(word);
  std::wstring quoted = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : win32::wide(word)) {
    if (c == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, L'\\') + L'"';
}

std::wstring commandLineOf(const std::vector<std::string>& words) {
  std::wstring line;
  for (const std::string& word : words) line += (line.empty() ? L"" : L" ") + quotedArgument(word);
  return line;
}

std::wstring environmentBlock(const Invocation& invocation) {
  std::wstring block;
  wchar_t* const inherited = GetEnvironmentStringsW();
  for (const wchar_t* entry = inherited; *entry != 0; entry += wcslen(entry) + 1) {
    const std::wstring text = entry;
    if (!invocation.environment.contains(fromWide(text.substr(0, text.find(L'='))))) block += text + L'\0';
  }
  FreeEnvironmentStringsW(inherited);
  for (const auto& [name, value] : invocation.environment) {
    if (!value.empty()) block += win32::wide(name) + L'=' + win32::wide(value) + L'\0';
  }
  return block + L'\0';
}

win32::OwnedHandle inheritableFile(const std::string& path, DWORD access, DWORD creation) {
  SECURITY_ATTRIBUTES inherit{sizeof(inherit), nullptr, TRUE};
  return win32::owned(CreateFileW(win32::nativePath(path).c_str(), access,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherit, creation,
                                  0, nullptr));
}

}  // namespace

Status startProgram(const std::vector<std::string>& words) {
  const std::optional<std::string> program = findOnWindowsPath(words.front());
  if (!program) return Error{"it is not on the PATH"};
  std::wstring line = commandLineOf(words);
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  PROCESS_INFORMATION child{};
  if (CreateProcessW(win32::wide(*program).c_str(), line.data(), nullptr, nullptr, FALSE,
                     DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start, &child) == FALSE)
    return Error{win32::lastFault().message};
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return kOk;
}

Result<int> runProgram(const Invocation& invocation) {
  // The default search would try the working folder first, which may be a stranger's checkout.
  const std::optional<std::string> program = findOnWindowsPath(invocation.words.front());
  if (!program) return Error{"it is not on the PATH"};
  std::wstring line = commandLineOf(invocation.words);
  std::wstring block = environmentBlock(invocation);

  PROCESS_INFORMATION child{};
  {
    // This also keeps one child from inheriting the files of another.
    const Leftovers leftovers;
    const win32::OwnedHandle input = inheritableFile(invocation.input, GENERIC_READ, OPEN_EXISTING);
    const win32::OwnedHandle output = inheritableFile(invocation.output, GENERIC_WRITE, CREATE_ALWAYS);
    const win32::OwnedHandle errors = inheritableFile(invocation.errors, GENERIC_WRITE, CREATE_ALWAYS);
    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = input.get();
    start.hStdOutput = output.get();
    start.hStdError = errors.get();
    if (!input || !output || !errors ||
        CreateProcessW(win32::wide(*program).c_str(), line.data(), nullptr, nullptr, TRUE,
                       CREATE_UNICODE_ENVIRONMENT, block.data(), nullptr, &start, &child) == FALSE)
      return Error{win32::lastFault().message};
    leftovers.processes.insert(static_cast<int>(child.dwProcessId));
  }
  CloseHandle(child.hThread);
  const win32::OwnedHandle process = win32::owned(child.hProcess);
  DWORD status = 1;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  Leftovers().processes.erase(static_cast<int>(child.dwProcessId));
  // Ctrl-C reaches both of us, in either order.
  if (status == STATUS_CONTROL_C_EXIT) endByInterruption(SIGINT);
  return static_cast<int>(status);
}

}  // namespace fx::os
