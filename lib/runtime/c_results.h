#pragma once

#include <fxgate/effect.h>

#include "runtime/definition.h"

/// The results of the C++ API as the C API hands them over. Each fills in `error` unless it is null.
namespace fx::runtime {

inline std::string_view viewOf(const void* bytes, size_t size) {
  return {static_cast<const char*>(bytes), size};
}

inline bool deliver(const fxgate::CallStatus& status, fxgate_error* error) {
  if (error != nullptr) {
    std::size_t length = status.message.copy(error->message, sizeof(error->message) - 1);
    // Never end inside a character.
    while (length > 0 && (status.message[length] & 0xC0) == 0x80) --length;
    error->message[length] = '\0';
    error->code = status.code;
  }
  return status.code == FXGATE_OK;
}

inline fxgate_definition* deliverDefinition(const fxgate::Result<fxgate::Definition>& result,
                                            fxgate_error* error) {
  if (!deliver(result, error)) return nullptr;
  auto* definition = result.value.handle();
  if (definition == nullptr) deliver(noMemory(), error);
  return definition;
}

inline bool deliverBytes(const fxgate::Result<std::string>& result, fxgate_write write, void* user,
                         fxgate_error* error) {
  try {
    if (result) write(user, result.value.data(), result.value.size());
    return deliver(result, error);
  } catch (...) {
    return deliver(currentFailure(), error);
  }
}

}  // namespace fx::runtime
