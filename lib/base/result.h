#pragma once

#include <string>
#include <utility>
#include <variant>

namespace fx {

/// Why an operation failed, in words for the user.
struct Error {
  std::string message;
};

/// A value, or the reason why there is none. Test it before dereferencing it.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T&& operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const E& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, E> state_;
};

/// The result of an operation that yields nothing. Success is `return kOk;`.
using Status = Result<std::monostate>;
inline constexpr std::monostate kOk;

}  // namespace fx
