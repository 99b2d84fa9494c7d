#pragma once

#include <string>

/// For what fxgate must be able to start without, such as EGL.
namespace fx::os {

/// A shared library that is loaded at run time, and stays until the process ends. The self-contained packages
/// find none.
class Library {
 public:
  explicit Library(const std::string& name);

  bool isLoaded() const { return handle_ != nullptr; }

  /// Null if there is no such function.
  void* function(const char* name) const;

 private:
  void* handle_;
};

}  // namespace fx::os
