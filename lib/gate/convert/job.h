#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/names.h"
#include "gate/asset.h"
#include "gate/convert/picture.h"

/// What a kind gives the driver of conversions. A job only makes bytes: naming and writing them is left to
/// the driver, so that dry runs and the guards against overwriting exist once.
namespace fx::convert {

enum class State : std::uint8_t {
  Converted,
  Unchanged,
  /// A dry run would have converted it.
  Planned,
  /// A check found that it needs converting.
  Outdated,
  Failed,
};
inline constexpr Names<State, 5> kStateNames{{"converted", "unchanged", "planned", "outdated", "failed"}};

enum class Action : std::uint8_t { Create, Replace, Keep };
inline constexpr Names<Action, 3> kActionNames{{"create", "replace", "keep"}};

struct WrittenFile {
  /// Under the output folder as the user named it.
  std::string path;
  Action action = Action::Create;
};

/// What became of one input.
struct Converted {
  std::string path;
  State state = State::Failed;
  std::vector<WrittenFile> outputs;
  /// The replay hash that source and result share, if they do.
  std::optional<std::uint64_t> hash;
  /// Otherwise how far apart they look, where that was measured.
  std::optional<double> deviation;
  Findings findings;
};

/// One file that a job makes, and the textures that go with it.
struct Product {
  /// Added to the input's name, if it has several products.
  std::string suffix;
  /// One for each emitter.
  std::vector<Picture> pictures;

  /// Absolute, and set between the two steps of the job. A picture's is empty if it has no file.
  std::string path;
  std::vector<std::string> picturePaths;
};

struct NewFile {
  std::string path;
  Bytes bytes;
  /// Set for a picture, since an existing file with the same pixels serves as well.
  std::optional<std::uint64_t> pixels;
};

/// One sort of file that a job makes, apart from pictures.
struct ResultKind {
  std::string_view ending;
  os::OutputKind file;
  /// Whether such a file is one that we wrote. Null where results go on to be sources, which need no input.
  bool (*isDerived)(std::string_view bytes) = nullptr;
};

/// The conversion of one input, in two steps, because names can be given only when all inputs are known. The
/// constructor says what will be made; `produce` makes it.
class Job {
 public:
  /// The first of `kinds` is that of the products. The others may lie beside one, under its name.
  Job(const gate::Asset& asset, std::span<const ResultKind> kinds)
      : file(asset.file),
        resultKinds(kinds),
        ending(kinds.front().ending),
        sourceLost(asset.parsed->contentLost || asset.parsed->syntax == Syntax::Unreadable),
        outcome{.path = asset.name()} {
    if (!asset.part.empty()) part = asset;
  }
  virtual ~Job() = default;

  /// The verified files, in the order in which to write them. After an error finding none is written.
  virtual std::vector<NewFile> produce() { return {}; }

  /// Whether a file of one of its kinds looks just as this job would have written it for some earlier state
  /// of the input. Empty if such a file shows no sign of who wrote it.
  virtual std::optional<bool> wrote(std::string_view /*bytes*/) const { return std::nullopt; }

  project::InputFile file;
  /// Set if the input is one part of that file.
  std::optional<gate::Asset> part;
  std::span<const ResultKind> resultKinds;
  std::string ending;
  /// For a job that can have several products: text that each of those holds, and no other input's. The name
  /// cannot tell whether "fire-smoke" was a part of "fire".
  std::string partMark;
  /// Whether nothing is left of the input, so that an earlier result may be its only copy.
  bool sourceLost = false;
  /// Of the input's bytes, for a conversion in place.
  std::uint64_t sourcePrint = 0;
  std::vector<Product> products{1};
  /// Whether the input has the outputs' format, so that it may be one of an earlier run.
  bool hasOutputFormat = false;
  /// Whether nothing is to be done if the input stays where it is.
  bool isCurrent = false;
  Converted outcome;
};

inline NewFile newFile(std::string path, std::string bytes) {
  return {std::move(path), std::make_shared<const std::string>(std::move(bytes))};
}

}  // namespace fx::convert
