#include "formats/creator/address.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "base/file_name.h"
#include "base/fingerprint.h"
#include "base/text.h"

namespace fx::creator {
namespace {

constexpr std::size_t kLongestStep = 80;
constexpr std::size_t kLongestAddress = 200;

std::string markOf(std::string_view text) {
  return '~' + hex64(fingerprint(text)).substr(0, 6);
}

bool isWithinCharacter(std::string_view text, std::size_t at) {
  return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
}

/// Whether Windows or the folder of baselines has a meaning of its own for a file of that name.
bool isReservedName(std::string_view name) {
  return paths::isDeviceName(name) || name.starts_with('.') || lowerCase(name) == "_parent_";
}

std::string stepFor(std::string_view name) {
  if (name.empty()) return "~";
  constexpr std::string_view kForbidden = R"(/\#%~:*?"<>|)";
  const std::size_t baselineDot = name.ends_with(".baseline") ? name.rfind('.') : name.size();
  std::string step;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (step.size() >= kLongestStep && !isWithinCharacter(name, i)) return step + markOf(name);
    const auto c = static_cast<unsigned char>(name[i]);
    const bool escaped = c < ' ' || c == 0x7F || kForbidden.find(name[i]) != std::string_view::npos ||
                         (i == 0 && isReservedName(name)) || i == baselineDot ||
                         (i + 1 == name.size() && (c == '.' || c == ' '));
    step += escaped ? fmt::format("%{:02X}", c) : std::string(1, name[i]);
  }
  return step;
}

/// What tells a component from others with the same path.
struct Namesake {
  Component* component = nullptr;
  std::string identity;
  std::vector<std::size_t> order;
};

Namesake nameAfterNodes(Component& component) {
  Namesake named{&component};
  std::vector<const Node*> nodes;
  for (const Node* node = component.node.get(); node != nullptr; node = node->parent.get()) {
    if (!node->isScene || nodes.empty()) nodes.push_back(node);
  }
  std::reverse(nodes.begin(), nodes.end());
  std::string& address = component.address;
  for (const Node* node : nodes) {
    const char* slash = node == nodes.front() ? "" : "/";
    component.nodePath += slash + node->name.substr(0, 4 * kLongestAddress);
    address += slash + stepFor(node->name);
    if (!node->identity.empty()) named.identity += hex64(fingerprint(node->identity));
    named.order.push_back(node->order);
  }
  if (address.size() > kLongestAddress)
    address = markOf(address) + address.substr(address.find('/', address.size() - kLongestAddress / 2));
  return named;
}

}  // namespace

void giveAddresses(std::vector<Component>& components) {
  // Windows and macOS take names that differ in case for one file.
  std::map<std::string, std::vector<Namesake>> byPath;
  for (Component& component : components) {
    Namesake named = nameAfterNodes(component);
    byPath[lowerCase(component.address)].push_back(std::move(named));
  }
  for (auto& [path, group] : byPath) {
    if (group.size() == 1) continue;
    // Creator's ids outlast a reordering, and the coming and going of the others. Places serve where they
    // tie.
    std::ranges::stable_sort(group, {}, &Namesake::order);
    std::map<std::string, std::size_t> uses;
    for (const Namesake& each : group) ++uses[markOf(each.identity)];
    std::map<std::string, std::size_t> numbers;
    for (const Namesake& each : group) {
      const std::string mark = markOf(each.identity);
      if (uses[mark] == 1 || uses.size() > 1) each.component->address += mark;
      if (uses[mark] > 1) each.component->address += fmt::format("~{}", ++numbers[mark]);
    }
  }
  std::ranges::sort(components, {}, &Component::address);
}

}  // namespace fx::creator
