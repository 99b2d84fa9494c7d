#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kinds/shader/diagnostics.h"
#include "kinds/shader/glsl/token.h"

/// Macro expansion, which runs twice over a stage. First come the editor's own macros, whose bodies may hold
/// `#if` lines, as no C preprocessor allows. Then, for each variant, come those of GLSL.
namespace fx::shader {

struct Macro {
  Token name;
  bool takesArguments = false;
  std::vector<std::string_view> parameters;
  /// May hold whole directives, if the editor expands the macro.
  Tokens body;
};

/// Reads what follows the word `define`. Empty if that is no name, or if its parameter list is open.
std::optional<Macro> parseMacro(TokenView definition);

/// The macro that a directive gives the editor itself to expand, if it does.
std::optional<Macro> editorMacro(TokenView directive, bool expandsDefine);

/// Textual macros, as both the editor and the GLSL preprocessor expand them.
class MacroTable {
 public:
  MacroTable(TextPool& pool, WorkBudget& budget) : pool_(pool), budget_(budget) {}

  const Macro* find(std::string_view name) const;
  void define(Macro macro);
  void undefine(std::string_view name) { macros_.erase(name); }

  /// Appends `tokens` to `out` with every macro replaced. What a macro's body gives takes the place of the
  /// call. Throws `OverLimit`.
  void expand(TokenView tokens, Tokens& out) { expand(tokens, out, 0); }

  /// Calls with the wrong number of arguments.
  std::vector<Diagnostic> diagnostics;

 private:
  struct Entry {
    Macro macro;
    /// Set while its body is being scanned, so that a macro that names itself ends.
    bool expanding = false;
  };

  void expand(TokenView tokens, Tokens& out, std::size_t depth);
  Tokens substitute(const Macro& macro, const Token& call, TokenView argumentList, std::size_t depth);
  void paste(Token& left, const Token& right);
  void charge(std::size_t tokens, const Token& at);

  TextPool& pool_;
  WorkBudget& budget_;
  std::unordered_map<std::string_view, Entry> macros_;
  std::size_t produced_ = 0;
};

}  // namespace fx::shader
