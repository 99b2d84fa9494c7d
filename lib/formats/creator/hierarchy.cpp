#include "formats/creator/hierarchy.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <span>
#include <utility>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/creator/address.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/material.h"

namespace fx::creator {
namespace {

using NodePointer = std::shared_ptr<const Node>;

constexpr std::size_t kDeepestNode = 256;
constexpr std::size_t kMostComponents = 4096;
/// `UI_2D`
constexpr double kInterfaceLayer = 1 << 25;
constexpr const char* kRestoreHelp = "a merge may have done this; restore the file from version control";

void takeNumbers(const Value& vector, std::span<double> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = parseDouble(textAt(vector, std::string_view("xyzw").substr(i, 1))).value_or(numbers[i]);
}

/// Creator 2 may save an angle, and leave the quaternion as it is at rest.
void turnIfAtRest(Transform& transform, double degrees) {
  const auto [x, y, z, w] = transform.rotation;
  const double half = degrees * std::numbers::pi / 360;
  if (x == 0 && y == 0 && z == 0) transform.rotation = {0, 0, maths::sin(half), maths::cos(half)};
}

/// Takes a field of a node or an override of one, by any name that Creator 2 or 3 has had for it.
void setProperty(Node& node, std::string_view field, const Value& value) {
  const std::string_view name = bareField(field);
  Transform& transform = node.transform;
  const double number = parseDouble(value.text).value_or(0);
  if (name == "name") node.name = value.text;
  if (name == "active") node.isActive = value.text != "false";
  if (name == "layer") node.isInInterface = number == kInterfaceLayer;
  if (name == "lpos" || name == "position") takeNumbers(value, transform.position);
  if (name == "lrot" || name == "rotation" || name == "quat") takeNumbers(value, transform.rotation);
  if (name == "lscale" || name == "scale") takeNumbers(value, transform.scale);
  if (name == "scaleX" || name == "scaleY") transform.scale[name == "scaleX" ? 0 : 1] = number;
  if (name == "rotationX") turnIfAtRest(transform, -number);
  if (name == "eulerAngles") turnIfAtRest(transform, parseDouble(textAt(value, "z")).value_or(0));
  const std::span<const Value> packed = name == "trs" ? listAt(value, "array") : std::span<const Value>();
  if (packed.size() != 10) return;
  const auto at = [&](std::size_t i) { return parseDouble(packed[i].text).value_or(0); };
  transform.position = {at(0), at(1), at(2)};
  transform.scale = {at(7), at(8), at(9)};
  if (at(3) != 0 || at(4) != 0 || at(5) != 0) transform.rotation = {at(3), at(4), at(5), at(6)};
}

void setField(Value& owner, std::span<const Value> path, const Value& value) {
  const std::string_view name = bareField(path.front().text);
  const auto isIt = [&](const Value& member) { return bareField(member.key) == name; };
  if (path.size() == 1) {
    std::erase_if(owner.children, isIt);
    owner.add(path.front().text, value);
    return;
  }
  const auto inner = std::ranges::find_if(owner.children, isIt);
  if (inner != owner.children.end() && inner->isObject()) setField(*inner, path.subspan(1), value);
}

Span typeSpanOf(const Value& object) {
  const Value* type = object.find("__type__");
  return type != nullptr ? type->span : Span{object.span.offset, 1};
}

class PrefabFile;

/// What the files that one search goes through share.
struct Expansion {
  const ComponentSearch& search;
  Graph& top;
  /// Of the instance in `top` that is being expanded.
  Span span;
  std::size_t depth = 0;
  /// Those that components have taken in through links.
  std::size_t heldValues = 0;
  /// By uuid. Null for one that is missing.
  std::map<std::string, std::pair<std::unique_ptr<Graph>, std::shared_ptr<PrefabFile>>, std::less<>> prefabs;
};

/// Answers for the nodes and components of one file. Only what an override or a wanted component leads to is
/// expanded, since instances within instances multiply.
class PrefabFile {
 public:
  PrefabFile(Graph& graph, Expansion& expansion) : graph_(graph), expansion_(expansion) {
    bool hasInstances = false;
    for (std::size_t i = 0; i < graph_.size(); ++i) {
      hasInstances |= graph_.typeOf(i) == "cc.PrefabInstance";
      if (graph_.typeOf(i) == "cc.Prefab") root_ = graph_.indexOf(graph_.object(i).find("data"));
      if (expansion_.search.takes(graph_, i)) wanted_.push_back(i);
    }
    if (!hasInstances && &graph_ == &expansion_.top) return;
    for (std::size_t i = 0; i < graph_.size(); ++i) {
      if (graph_.typeOf(i) == "cc.Node") noteNode(i);
    }
    std::erase_if(wanted_, [&](std::size_t i) { return isLeftOver(i); });
    for (const std::size_t i : wanted_)
      componentsById_.emplace(textAt(graph_.follow(graph_.object(i).find("__prefab")), "fileId"), i);
  }

  /// Its own, and those of its instances that it overrides.
  std::vector<Component> statedComponents() {
    std::vector<Component> found;
    const auto add = [&](std::optional<Component> component) {
      if (component) found.push_back(*std::move(component));
      if (found.size() <= kMostComponents) return true;
      graph_.fail(rules::kLimitExceeded, found.back().span,
                  fmt::format("the file has more than the limit of {} particle components", kMostComponents));
      return false;
    };
    for (const std::size_t index : wanted_) {
      if (!add(componentAt(index))) return {};
    }
    for (auto& [node, instance] : instances_) {
      requirePrefab(instance);
      if (!expansion_.search.mayHold(instance.prefab)) continue;
      std::set<std::string> targets;
      const bool takesAll = expansion_.search.takesInherited;
      if (takesAll) targets = ask(instance, &PrefabFile::targetsAfter, "");
      for (const auto& [target, overrides] : overridesOf(instance)) {
        if (touches(overrides, nullptr)) targets.insert(target);
      }
      for (const std::string& target : targets) {
        std::optional<Component> component = componentIn(instance, target);
        if (component && takesAll) spendValues(component->fields);
        if (!graph_.faults().empty()) return {};
        if (component && (takesAll || component->statedIn.empty()) && !add(std::move(component))) return {};
      }
    }
    return found;
  }

 private:
  struct Override {
    std::span<const Value> path;
    const Value* value = nullptr;
  };
  /// By the `Node::scope` and `fileId` that their target has in the instance's prefab.
  using Overrides = std::map<std::string, std::vector<Override>>;

  struct Instance {
    std::size_t node = 0;
    const Value* object = nullptr;
    std::string_view prefab;
    std::optional<Overrides> overrides;
  };

  /// Something in an instance, by the name that it has in the instance's prefab.
  struct Within {
    Instance* instance = nullptr;
    std::string target;
  };

  /// The editor saves a copy of an instance's own component, and of its nodes, if an override points back at
  /// it. They name the instance as their holder, which does not hold them, so no game plays them.
  bool isLeftOver(std::size_t index) {
    std::string_view link = "node";
    for (std::size_t depth = 0; depth < kDeepestNode && !mounts_.contains(index); ++depth) {
      const std::optional<std::size_t> holder = graph_.indexOf(graph_.object(index).find(link));
      if (!holder) return false;
      if (instances_.contains(*holder)) {
        const auto isIt = [&](const Value& each) { return graph_.indexOf(&each) == index; };
        return std::ranges::none_of(listAt(graph_.object(*holder), depth == 0 ? "_components" : "_children"),
                                    isIt);
      }
      index = *holder;
      link = "_parent";
    }
    return false;
  }

  bool touches(std::span<const Override> overrides, const Value* fields) const {
    return std::ranges::any_of(overrides, [&](const Override& each) {
      return expansion_.search.reads(fields, bareField(each.path.front().text));
    });
  }

  /// Puts the objects that `value` links to in the place of the links. One can be linked to from many places,
  /// so its values count each time.
  void takeInLinks(Value& value, std::size_t depth = 0) {
    constexpr std::size_t kDeepestValue = 16;
    if (!graph_.faults().empty()) return;
    if (const std::optional<std::size_t> index = graph_.indexOf(&value)) {
      // A module may point back at its component.
      if (graph_.object(*index).find("node") != nullptr || graph_.typeOf(*index).ends_with("Node")) return;
      if (depth > kDeepestValue) {
        return graph_.fail(rules::kPrefabInvalid, value.span,
                           "the objects of a particle component link to each other without end",
                           kRestoreHelp);
      }
      std::string key = std::move(value.key);
      value = graph_.object(*index);
      value.key = std::move(key);
      spendValues(value);
    }
    for (Value& child : value.children) takeInLinks(child, depth + 1);
  }

  void spendValues(const Value& value) {
    expansion_.heldValues += value.countValues();
    if (expansion_.heldValues <= limits::kDocumentValues) return;
    graph_.fail(rules::kLimitExceeded, {},
                fmt::format("its particle components hold more than the limit of {} values",
                            limits::kDocumentValues));
  }

  void applyOverride(Value& fields, const Override& each) {
    if (!expansion_.search.holdsObjects(fields)) return setField(fields, each.path, *each.value);
    if (each.path.size() > limits::kNesting) return;
    // An override goes to the live object, which lacks the former names of its fields.
    if (liveNameOf(each.path.front().text) != each.path.front().text) return;
    std::vector<std::string> path;
    for (const Value& step : each.path) path.emplace_back(savedNameOf(step.text));
    Value value = *each.value;
    takeInLinks(value);
    // These two are setters, which take degrees.
    if (const auto degrees = parseDouble(value.text);
        degrees && (path.back() == "angle" || path.back() == "arc"))
      value.text = formatNumber(*degrees * std::numbers::pi / 180);
    putValue(fields, path, std::move(value));
  }

  /// What overrides would call each wanted component of this file and its instances, each after a `scope`.
  std::set<std::string> targetsAfter(const std::string& scope) {
    if (!targets_) findTargets();
    std::set<std::string> targets;
    for (const std::string& target : *targets_) targets.insert(scope + target);
    return targets;
  }

  void findTargets() {
    // A prefab that holds itself finds none there.
    targets_.emplace();
    std::set<std::string> found;
    for (const auto& [id, index] : componentsById_) {
      if (const NodePointer node = holderOf(index, "node")) found.insert(node->scope + std::string(id));
    }
    for (auto& [index, instance] : instances_) {
      const NodePointer root = expansion_.search.mayHold(instance.prefab) ? nodeAt(index) : nullptr;
      if (root) found.merge(ask(instance, &PrefabFile::targetsAfter, root->scope));
      if (found.size() <= kMostComponents) continue;
      expansion_.top.fail(
          rules::kLimitExceeded, expansion_.span,
          fmt::format("this instance has more than the limit of {} particle components", kMostComponents));
      return;
    }
    targets_ = std::move(found);
  }

  /// Without the prefab, only the name of an overridden field can tell that a wanted component is lost.
  void requirePrefab(Instance& instance) {
    const std::string lack = expansion_.search.lackOf(instance.prefab);
    if (lack.empty()) return;
    for (const auto& [target, overrides] : overridesOf(instance)) {
      for (const Override& each : overrides) {
        const Value& field = each.path.front();
        if (!expansion_.search.ownsAlone(bareField(field.text))) continue;
        graph_.fail(rules::kComponentAssetMissing, field.span,
                    fmt::format("this overrides {} of the particles in a prefab that is missing: {}",
                                field.text, lack),
                    "commit the prefab with its .meta file, or remove the instance in Creator");
      }
    }
  }

  const Value& prefabInfoOf(std::size_t node) { return graph_.follow(graph_.object(node).find("_prefab")); }

  std::string targetOf(const Value* info) {
    std::string target;
    for (const Value& id : listAt(graph_.follow(info), "localID"))
      target += (target.empty() ? "" : "\n") + id.text;
    return target;
  }

  void noteNode(std::size_t node) {
    const Value& info = prefabInfoOf(node);
    const Value& object = graph_.follow(info.find("instance"));
    if (!object.isObject()) {
      nodesById_.emplace(textAt(info, "fileId"), node);
      return;
    }
    Instance& instance = instances_[node] = {node, &object, uuidOf(graph_.follow(info.find("asset")))};
    instancesById_.emplace(textAt(object, "fileId"), &instance);
    for (const auto& [list, members] :
         {std::pair("mountedChildren", "nodes"), std::pair("mountedComponents", "components")}) {
      for (const Value& link : listAt(object, list)) {
        const Value& mount = graph_.follow(&link);
        for (const Value& member : listAt(mount, members)) {
          if (!spend()) return;
          if (const auto index = graph_.indexOf(&member))
            mounts_[*index] = {&instance, mount.find("targetInfo")};
        }
      }
    }
  }

  /// One list can be linked to from many places, so its elements count each time.
  bool spend() {
    constexpr std::size_t kMostLinks = std::size_t{1} << 22;
    if (++links_ > kMostLinks)
      graph_.fail(rules::kLimitExceeded, {},
                  fmt::format("its instances pass the limit of {} links", kMostLinks));
    return links_ <= kMostLinks;
  }

  const Overrides& overridesOf(Instance& instance) {
    if (instance.overrides) return *instance.overrides;
    Overrides& overrides = instance.overrides.emplace();
    for (const Value& link : listAt(*instance.object, "propertyOverrides")) {
      const Value& info = graph_.follow(&link);
      const Override each{listAt(info, "propertyPath"), info.find("value")};
      if (!spend()) break;
      if (!each.path.empty() && each.value != nullptr)
        overrides[targetOf(info.find("targetInfo"))].push_back(each);
    }
    return overrides;
  }

  std::span<const Override> overridesOf(Instance& instance, const std::string& target) {
    const auto found = overridesOf(instance).find(target);
    return found != overridesOf(instance).end() ? found->second : std::span<const Override>();
  }

  /// Asks the prefab of an instance. If that is missing or broken, the answer is an empty one.
  template <typename Answer>
  Answer ask(const Instance& instance, Answer (PrefabFile::*question)(const std::string&),
             const std::string& target) {
    if (&graph_ == &expansion_.top) expansion_.span = typeSpanOf(*instance.object);
    const auto [entry, isNew] = expansion_.prefabs.try_emplace(std::string(instance.prefab));
    auto& [graph, file] = entry->second;
    if (auto source = isNew ? expansion_.search.prefab(instance.prefab) : nullptr) {
      graph = std::make_unique<Graph>(std::move(source));
      file = std::make_shared<PrefabFile>(*graph, expansion_);
    }
    if (!file || !enter(typeSpanOf(*instance.object))) return {};
    Answer answer = ((*file).*question)(target);
    --expansion_.depth;
    if (graph->faults().empty()) return answer;
    expansion_.top.fail(rules::kPrefabInvalid, expansion_.span,
                        fmt::format("this is an instance of {}, which cannot be read", graph->source().path),
                        headline(graph->faults().front()));
    return {};
  }

  bool enter(Span span) {
    if (expansion_.depth >= kDeepestNode) failDepth(span);
    if (!graph_.faults().empty() || !expansion_.top.faults().empty()) return false;
    ++expansion_.depth;
    return true;
  }

  void failDepth(Span span) {
    graph_.fail(
        rules::kLimitExceeded, span,
        fmt::format("nodes and instances lie deeper in each other than the limit of {}", kDeepestNode));
  }

  /// The innermost of this file's instances that `target` leads through. That at the root has no line there.
  Within instanceOf(const std::string& target) {
    const auto atRoot = root_ ? instances_.find(*root_) : instances_.end();
    Within found{atRoot != instances_.end() ? &atRoot->second : nullptr, target};
    for (std::size_t from = 0, to = 0; (to = target.find('\n', from)) != std::string::npos; from = to + 1) {
      const auto known = instancesById_.find(std::string_view(target).substr(from, to - from));
      if (known != instancesById_.end()) found = {known->second, target.substr(to + 1)};
    }
    return found;
  }

  /// This file's own object of that name. In an instance, that can only be one that was added to it.
  static std::optional<std::size_t> ownObject(const std::map<std::string_view, std::size_t>& byId,
                                              const std::string& target) {
    const auto found = byId.find(std::string_view(target).substr(target.rfind('\n') + 1));
    return found != byId.end() ? std::optional(found->second) : std::nullopt;
  }

  /// An empty `target` is the root.
  NodePointer nodeCalled(const std::string& target) {
    if (target.empty()) return root_ ? nodeAt(*root_) : nullptr;
    if (const auto index = ownObject(nodesById_, target)) {
      if (NodePointer node = nodeAt(*index); node && node->scope + node->fileId == target) return node;
    }
    const Within within = instanceOf(target);
    return within.instance != nullptr ? nodeIn(*within.instance, within.target) : nullptr;
  }

  std::optional<Component> componentCalled(const std::string& target) {
    if (const auto index = ownObject(componentsById_, target)) {
      std::optional<Component> own = componentAt(*index);
      if (own && own->node->scope == target.substr(0, target.rfind('\n') + 1)) return own;
    }
    const Within within = instanceOf(target);
    return within.instance != nullptr ? componentIn(*within.instance, within.target) : std::nullopt;
  }

  NodePointer nodeIn(Instance& instance, const std::string& target) {
    NodePointer inner = ask(instance, &PrefabFile::nodeCalled, target);
    // Without the prefab, the overrides still tell what its root is called, and where it stands.
    if (!inner) {
      inner =
          std::make_shared<Node>(Node{.name = std::string(textAt(graph_.object(instance.node), "_name")),
                                      .fileId = std::string(textAt(prefabInfoOf(instance.node), "fileId"))});
    }
    return adopted(instance, *inner);
  }

  std::optional<Component> componentIn(Instance& instance, const std::string& target) {
    for (const Value& removed : listAt(*instance.object, "removedComponents")) {
      if (!spend() || targetOf(&removed) == target) return std::nullopt;
    }
    std::optional<Component> component = ask(instance, &PrefabFile::componentCalled, target);
    if (!component) return std::nullopt;
    component->span = typeSpanOf(*instance.object);
    component->instance = {instance.node, target};
    if (component->statedIn.empty()) component->statedIn = instance.prefab;
    if (touches(overridesOf(instance, target), &component->fields)) component->statedIn.clear();
    component->fields = movedTo(std::move(component->fields), component->span);
    for (const Override& each : overridesOf(instance, target)) {
      if (touches({&each, 1}, &component->fields)) applyOverride(component->fields, each);
    }
    component->node = adopted(instance, *component->node);
    return component->node ? component : std::nullopt;
  }

  /// A node of an instance's prefab, and those above it, as they stand in this file.
  NodePointer adopted(Instance& instance, const Node& inner) {
    Node node = inner;
    for (const Override& each : overridesOf(instance, inner.scope + inner.fileId)) {
      if (each.path.size() == 1) setProperty(node, each.path.front().text, *each.value);
    }
    if (inner.parent) {
      node.parent = adopted(instance, *inner.parent);
      if (!node.parent) return nullptr;
      const std::string& around = node.parent->scope;
      node.scope = around.substr(0, around.size() - inner.parent->scope.size()) + inner.scope;
    } else {
      hang(node, instance.node);
      node.identity = textAt(*instance.object, "fileId");
      if (node.parent) node.scope += node.identity + '\n';
    }
    return finished(std::move(node), typeSpanOf(*instance.object));
  }

  NodePointer finished(Node node, Span span) {
    node.depth = node.parent ? node.parent->depth + 1 : 0;
    if (node.depth >= kDeepestNode) failDepth(span);
    return graph_.faults().empty() ? std::make_shared<Node>(std::move(node)) : nullptr;
  }

  /// The node that an object hangs on: the one in an instance that it was added to, or else that of `link`.
  NodePointer holderOf(std::size_t index, std::string_view link) {
    const Value& object = graph_.object(index);
    if (!climbing_.insert(index).second) failLoop(object, "above");
    if (!enter(typeSpanOf(object))) return nullptr;
    NodePointer holder;
    if (const auto mount = mounts_.find(index); mount != mounts_.end()) {
      holder = nodeIn(*mount->second.first, targetOf(mount->second.second));
    } else if (const auto node = graph_.indexOf(object.find(link))) {
      holder = nodeAt(*node);
    }
    --expansion_.depth;
    climbing_.erase(index);
    return holder;
  }

  void failLoop(const Value& node, std::string_view side) {
    graph_.fail(rules::kPrefabInvalid, typeSpanOf(node),
                fmt::format("the node {} lies {} itself, so Creator cannot build the tree of nodes",
                            inQuotes(textAt(node, "_name")), side),
                kRestoreHelp);
  }

  /// Sets the parent of the node at `index`, and what follows from that.
  void hang(Node& node, std::size_t index) {
    node.parent = holderOf(index, "_parent");
    node.scope = node.parent ? node.parent->scope : "";
    const auto order = orders_.find(index);
    node.order = order != orders_.end() ? order->second : index;
  }

  NodePointer nodeAt(std::size_t index) {
    if (const auto known = nodes_.find(index); known != nodes_.end()) return known->second;
    if (const auto instance = instances_.find(index); instance != instances_.end())
      return nodes_[index] = nodeIn(instance->second, "");
    const Value& object = graph_.object(index);
    Node node{.isScene = graph_.typeOf(index) == "cc.Scene"};
    if (!node.isScene && !graph_.typeOf(index).ends_with("Node")) {
      graph_.fail(rules::kPrefabInvalid, typeSpanOf(object),
                  fmt::format("this {} is linked to as if it were a node", inQuotes(graph_.typeOf(index))),
                  kRestoreHelp);
    }
    for (const Value& member : object.children) setProperty(node, member.key, member);
    node.fileId = textAt(prefabInfoOf(index), "fileId");
    node.identity = textAt(object, "_id").empty() ? node.fileId : textAt(object, "_id");
    hang(node, index);
    NodePointer made = nodes_[index] = finished(std::move(node), typeSpanOf(object));
    noteChildren(object, made.get());
    return made;
  }

  void noteChildren(const Value& object, const Node* node) {
    std::size_t order = 0;
    for (const Value& link : listAt(object, "_children")) {
      const std::optional<std::size_t> child = graph_.indexOf(&link);
      if (!child) continue;
      orders_[*child] = order++;
      const auto known = nodes_.find(*child);
      for (const Node* above = node; known != nodes_.end() && above != nullptr; above = above->parent.get()) {
        if (above == known->second.get()) failLoop(graph_.object(*child), "below");
      }
    }
  }

  std::optional<Component> componentAt(std::size_t index) {
    const Value& object = graph_.object(index);
    NodePointer node = holderOf(index, "node");
    if (!node) {
      graph_.fail(rules::kPrefabInvalid, typeSpanOf(object), "this particle component is on no node",
                  kRestoreHelp);
      return std::nullopt;
    }
    Component component{.fields = object, .span = typeSpanOf(object), .node = std::move(node)};
    if (!expansion_.search.holdsObjects(object)) return component;
    for (Value& field : component.fields.children) {
      if (savedNameOf(field.key) == field.key && expansion_.search.reads(&object, bareField(field.key)))
        takeInLinks(field);
    }
    return component;
  }

  Graph& graph_;
  Expansion& expansion_;
  std::optional<std::size_t> root_;
  std::vector<std::size_t> wanted_;
  // By `fileId`.
  std::map<std::string_view, std::size_t> componentsById_;
  std::map<std::string_view, std::size_t> nodesById_;
  std::map<std::string_view, Instance*> instancesById_;
  // By their places in the graph.
  std::map<std::size_t, Instance> instances_;
  /// For what was added to an instance: that instance, and the `cc.TargetInfo` of the node that holds it.
  std::map<std::size_t, std::pair<Instance*, const Value*>> mounts_;
  std::map<std::size_t, NodePointer> nodes_;
  std::map<std::size_t, std::size_t> orders_;
  std::set<std::size_t> climbing_;
  std::optional<std::set<std::string>> targets_;
  std::size_t links_ = 0;
};

}  // namespace

std::vector<Component> componentsOf(Graph& graph, const ComponentSearch& search) {
  Expansion expansion{search, graph};
  std::vector<Component> components = PrefabFile(graph, expansion).statedComponents();
  if (!graph.faults().empty()) return {};
  giveAddresses(components);
  return components;
}

}  // namespace fx::creator
