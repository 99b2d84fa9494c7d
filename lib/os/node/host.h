#pragma once

#include <emscripten/val.h>

#include <string_view>

#include "os/system.h"

/// The way to host.js, for the files of this folder.
namespace fx::os::node {

using emscripten::val;

/// Bytes go as they are, since a file's name need not be UTF-8. The view lasts as long as `text` does.
inline val bytesOf(std::string_view text) {
  return val(emscripten::typed_memory_view(text.size(), reinterpret_cast<const unsigned char*>(text.data())));
}

/// Calls one of the functions that host.js lists in `calls`, on this thread.
template <typename... Arguments>
sys::OrFault<val> ask(const char* name, const Arguments&... arguments) {
  thread_local const val kCalls = val::global("fxgateHost")["calls"];
  thread_local const val kError = val::global("Error");
  val answer = kCalls.call<val>(name, arguments...);
  if (!answer.instanceof (kError)) return answer;
  return sys::faultNamed(answer["name"].as<std::string>(), answer["message"].as<std::string>());
}

}  // namespace fx::os::node
