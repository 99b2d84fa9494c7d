#pragma once

#include <gtest/gtest.h>

#include "gate/driver.h"
#include "support/memory_project.h"

/// A made-up kind, which the drivers cannot know, and whose files hold several assets. A pack is
/// `{"pack": {"One": "red", "Two/Sub": "blue"}}`: each member is a part, and plays as its word.
///
/// - A word in capitals plays the same, and breaks `kCapitals`, which has a fix.
/// - The same letters in another order are `reshuffled`.
/// - A word that starts with "@" names another pack that it uses.
/// - While a fix of the word "SAVED" is checked, the artist saves the file as an empty pack.
/// - An empty word cannot be played.
namespace fx::gate {

using test::Lines;

inline constexpr Rule kCapitals{"capitals", Severity::Warning};

std::shared_ptr<const Kind> makePackKind(std::string_view noun = "piece", std::string_view key = "pack");

/// Starts with fx/a.pack, which has the parts One and Two/Sub.
class PackTest : public testing::Test, public test::MemoryProject {
 protected:
  PackTest();

  /// With a part on each line, from line 2.
  void writePack(const std::string& path, std::initializer_list<std::pair<const char*, const char*>> parts);

  /// A new one, with the present `settings`, that lasts to the end of the test.
  const Workspace& open();

  Selection select(const Workspace& workspace) const { return {*workspace.discover(arguments), shard}; }

  project::Settings settings;
  /// The first never has a file, so that a driver that takes the first kind for granted fails.
  Kinds kinds{makePackKind("crate", "crate"), makePackKind()};
  Lines arguments{"."};
  Shard shard;

 private:
  std::vector<std::unique_ptr<Workspace>> workspaces_;
};

}  // namespace fx::gate
