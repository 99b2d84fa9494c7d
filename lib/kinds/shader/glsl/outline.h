#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "kinds/shader/glsl/token.h"

/// The declarations and functions of a stage, found without parsing GLSL. The editor's rules for declarations
/// hold in every arm of every `#if`, and a migration edits code that has not been preprocessed; a compiler
/// can read neither.
namespace fx::shader {

/// A run of token indices; the end is exclusive. Indices, so that an outline stays valid when it is copied or
/// moved with its tokens.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  TokenView of(TokenView tokens) const { return tokens.subspan(begin, end - begin); }
};

struct Variable {
  Token name;
  std::string_view type;
  /// May be empty.
  std::string_view precision;
  /// What stands between its square brackets, if it has them.
  std::optional<Tokens> length;
  /// The `b` of `float a, b;`.
  bool followsComma = false;
};

/// A global `uniform`, `buffer`, `in`, `out`, `attribute` or `varying` declaration.
struct Declaration {
  /// With its layout and its semicolon.
  TokenRange extent;
  /// `layout(...)`; empty if there is none.
  TokenRange layout;
  /// The index of its storage word.
  std::size_t storageAt = 0;
  std::string_view storage;
  /// Set for a block; `variables` are then its members.
  std::optional<Token> block;
  /// Whether a semicolon follows a block's brace at once.
  bool closed = true;
  std::vector<Variable> variables;
};

struct Function {
  Token name;
  TokenRange extent;
  /// Within its braces.
  TokenRange body;
};

/// What stands at the top level of a stage. Directives are passed over, so all arms of an `#if` are listed.
struct Outline {
  std::vector<Declaration> declarations;
  std::vector<Function> functions;
};

/// Accepts any tokens; what it cannot make out is left to the compiler. Throws `OverLimit`.
Outline outlineOf(TokenView tokens);

/// The number in `key = N` of a layout.
std::optional<std::int64_t> layoutValue(TokenView layout, std::string_view key);

/// Samplers, textures, images and subpass inputs.
bool isOpaqueType(std::string_view type);

/// The numbers in a scalar, vector or matrix; 0 for any other type.
std::size_t componentsOf(std::string_view type);

/// The engine owns the names that start with "cc", in any case.
bool isEngineName(std::string_view name);

}  // namespace fx::shader
