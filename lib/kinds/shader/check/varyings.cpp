#include "kinds/shader/check/varyings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace fx::shader {
namespace {

using WordSet = std::unordered_set<std::string_view>;

std::map<std::string_view, const Variable*> variablesOf(const Unit& unit, std::string_view storage) {
  std::map<std::string_view, const Variable*> variables;
  for (const Declaration& declaration : unit.outline.declarations) {
    if (declaration.storage != storage && declaration.storage != "varying") continue;
    for (const Variable& variable : declaration.variables) variables[variable.name.text] = &variable;
  }
  return variables;
}

WordSet wordsInFunctions(const Unit& unit) {
  WordSet words;
  for (const Function& function : unit.outline.functions) {
    const TokenView body = function.body.of(unit.tokens);
    WordSet locals;
    for (std::size_t i = 0; i < body.size(); ++i) {
      if (!body[i].isWord() || tokenAt(body, i - 1) == ".") continue;
      if (componentsOf(tokenAt(body, i - 1).text) > 0) locals.insert(body[i].text);
      if (!locals.contains(body[i].text)) words.insert(body[i].text);
    }
  }
  return words;
}

/// The token after the swizzles and indices that follow the name at `at`.
std::string_view afterSelectors(TokenView body, std::size_t at) {
  std::size_t next = at + 1;
  while (isOneOf(tokenAt(body, next).text, {".", "["}))
    next = body[next] == "." ? next + 2 : closingBracket(body, next) + 1;
  return tokenAt(body, next).text;
}

/// Adds the globals that are assigned, or handed whole to one of `writers`, which may assign them.
void addWrittenWords(TokenView body, const WordSet& writers, WordSet& words) {
  std::vector<std::string_view> callees;
  // The locals of each open brace, and all of them together.
  std::vector<std::vector<std::string_view>> scopes(1);
  WordSet locals;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const std::string_view word = body[i].text;
    const std::string_view before = tokenAt(body, i - 1).text;
    if (word == "(") callees.push_back(before);
    if (word == ")" && !callees.empty()) callees.pop_back();
    if (word == "{") scopes.emplace_back();
    if (word == "}" && scopes.size() > 1) {
      for (const std::string_view local : scopes.back()) locals.erase(local);
      scopes.pop_back();
    }
    if (!body[i].isWord() || before == "." || locals.contains(word)) continue;
    if (componentsOf(before) > 0) {
      locals.insert(word);
      scopes.back().push_back(word);
      continue;
    }
    const std::string_view after = afterSelectors(body, i);
    const bool handed = isOneOf(before, {"(", ","}) && isOneOf(after, {")", ","}) && !callees.empty() &&
                        writers.contains(callees.back());
    if (after == "=" || handed) words.insert(word);
  }
}

WordSet writtenWords(const Unit& unit) {
  WordSet writers{"modf"};
  for (const Function& function : unit.outline.functions) writers.insert(function.name.text);
  WordSet words;
  for (const Function& function : unit.outline.functions)
    addWrittenWords(function.body.of(unit.tokens), writers, words);
  return words;
}

}  // namespace

std::vector<Fault> varyingFaults(const Unit& vertex, const Unit& fragment) {
  const auto outputs = variablesOf(vertex, "out");
  const WordSet read = wordsInFunctions(fragment);
  const WordSet written = writtenWords(vertex);
  std::vector<Fault> faults;
  for (const auto& [name, input] : variablesOf(fragment, "in")) {
    const auto output = outputs.find(name);
    Fault fault{input->name.place, std::string(name)};
    if (output != outputs.end() && output->second->type != input->type) {
      fault.message = fmt::format("{} is a {} here, but a {} in the vertex stage", name, input->type,
                                  output->second->type);
      fault.code = 2407;
    } else if (!read.contains(name) || (output != outputs.end() && written.contains(name))) {
      continue;
    } else if (output == outputs.end()) {
      std::vector<std::string_view> names;
      names.reserve(outputs.size());
      for (const auto& [known, variable] : outputs) names.push_back(known);
      fault.message = fmt::format("the vertex stage has no output {}", name);
      fault.help = spellingHelp(name, names,
                                fmt::format("declare out {} {}; there, and assign it", input->type, name));
      fault.code = 2407;
    } else {
      if (output->second->name.place.chunk == nullptr) fault.place = output->second->name.place;
      fault.message = fmt::format("the vertex stage never writes {}, which the fragment stage reads", name);
      fault.help = "assign it; until then its value differs from one device to the next";
    }
    faults.push_back(std::move(fault));
    if (faults.size() == Reporter::kMostPerRule) break;
  }
  return faults;
}

}  // namespace fx::shader
