#pragma once

#include <set>
#include <string>

#include "effect/effect.h"
#include "effect/json/field.h"

namespace fx::json {

/// Takes out of the effect's extras what the reader found of an editor's state, such as a preview camera.
/// Null if there is none; otherwise {"effect": {...}, "emitters": {ID: {...}}} without the empty parts.
Value takeEditorState(Effect& effect);

/// Gathers the `extras` of an effect or emitter: what the file has there, and every key that is not ours. A
/// key that lay deeper, or whose name is taken, is kept under its pointer from the owner: "/size/note".
class Extras {
 public:
  /// `written` is the owner's member `extras`, if it may have one.
  Extras(const Field& owner, const Field& written);

  /// Reports and keeps the members that nobody asked for, of the owner or of an object inside it.
  void keepUnknown(const ObjectReader& object);

  /// Null, or an object with members.
  Value take();

 private:
  /// An object that never gets a key twice.
  struct Shelf {
    Value object = Value::object();
    std::set<std::string> keys;
    std::size_t clashes = 0;

    void put(const std::string& key, Value member);
  };

  std::size_t ownerPointerLength_;
  Shelf kept_;
  Shelf editorState_;
};

}  // namespace fx::json
