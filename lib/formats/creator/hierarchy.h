#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/creator/graph.h"

/// The components of a prefab or scene, each on its node, as Creator has them once it has expanded the
/// instances of other prefabs and applied their overrides. Nothing here knows one class of component.
namespace fx::creator {

/// Against the parent node.
struct Transform {
  std::array<double, 3> position{};
  /// A quaternion: x, y, z, w.
  std::array<double, 4> rotation{0, 0, 0, 1};
  std::array<double, 3> scale{1, 1, 1};
};

struct Node {
  /// Null for the root of a prefab, and for a scene.
  std::shared_ptr<const Node> parent;
  std::string name;
  Transform transform;
  bool isScene = false;
  /// By its own flag, whatever those above it have.
  bool isActive = true;
  /// Whether it is in the layer of the 2D interface, whose camera shows a unit as a pixel.
  bool isInInterface = false;
  std::size_t depth = 0;
  /// Its place among its parent's children.
  std::size_t order = 0;
  /// What Creator knows it by through every edit. May be empty.
  std::string identity;
  /// Overrides name it by these two together. The scope has a line for each instance that it lies in.
  std::string scope;
  std::string fileId;
};

struct Component {
  /// Its object, overrides included, and with the objects that it holds in place of their links. What comes
  /// from another file stands at `span`.
  Value fields;
  /// Of its `__type__`, or of that of the instance which brings it into the file.
  Span span;
  std::shared_ptr<const Node> node;
  /// The names of its nodes, as in "Canvas/Torch/Sparks". A scene has no say in it.
  std::string nodePath;
  /// The same, but its own within the file, and fit to be a path on any system. See
  /// docs/reference/components.md.
  std::string address;

  /// For one that an instance brings into the file.
  struct InInstance {
    /// The place of the instance's node in the graph.
    std::size_t node = 0;
    /// The ids by which overrides name the component, a line each.
    std::string target;
  };
  std::optional<InInstance> instance;
  /// For one that the file only inherits: the uuid of the prefab that it is an effect of. Else empty.
  std::string statedIn;
};

/// Which components are wanted, and where the prefabs of the project are.
struct ComponentSearch {
  std::function<bool(Graph& graph, std::size_t index)> takes;
  /// Whether an override of this field makes the component of an instance one of the file's own. It is first
  /// asked with null for the component's fields, which stands for any class.
  std::function<bool(const Value* fields, std::string_view field)> reads;
  /// Whether the objects that those fields link to are part of the component.
  std::function<bool(const Value& fields)> holdsObjects = [](const Value&) { return false; };
  /// Whether no other class has a field of this name.
  std::function<bool(std::string_view field)> ownsAlone = [](std::string_view) { return false; };
  /// Why the project lacks the prefab with this uuid; else empty.
  std::function<std::string(std::string_view uuid)> lackOf = [](std::string_view) { return std::string(); };
  /// Whether the prefab with this uuid may have a wanted component, or an instance that has.
  std::function<bool(std::string_view uuid)> mayHold;
  /// Null if there is no such file.
  std::function<std::shared_ptr<const SourceText>(std::string_view uuid)> prefab;
  /// Whether the components of instances are wanted even where nothing that it `reads` is overridden.
  bool takesInherited = false;
};

/// In the order of their addresses. None after a fault, which `graph` then has.
std::vector<Component> componentsOf(Graph& graph, const ComponentSearch& search);

}  // namespace fx::creator
