#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/convert/outcome.h"
#include "gate/convert/picture.h"
#include "project/input.h"

namespace fx::convert {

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

/// The conversion of one input, in two steps, because names can be given only when all inputs are known. The
/// constructor says what will be made; `produce` makes it.
class Job {
 public:
  Job(const project::InputFile& input, std::string_view outputEnding)
      : file(input), ending(outputEnding), outcome{.path = input.path} {}
  virtual ~Job() = default;

  /// The verified files, in the order in which to write them. After an error finding none is written.
  virtual std::vector<NewFile> produce() = 0;

  project::InputFile file;
  std::string ending;
  std::vector<Product> products{1};
  /// Whether the input has the outputs' format, so that it may be one of an earlier run.
  bool hasOutputFormat = false;
  /// Whether nothing is to be done if the input stays where it is.
  bool isCurrent = false;
  Converted outcome;

 protected:
  /// Keeps the findings about the input that matter to a conversion. An error counts as a warning if the
  /// input `plays` all the same.
  void passOn(const Findings& findings, bool plays);

  Finding& report(const Rule& rule, std::string message, std::string help = {});

  /// Sets the name, or reports the error and gives no picture.
  Picture named(Result<Picture> picture, const TextureName& name);

  /// Reads an output as every command would. Empty after a mismatch.
  std::optional<EffectFile> readBack(const std::string& path, const std::string& bytes,
                                     const project::Settings& settings);

  /// Empty after an error that ends the replay.
  std::optional<std::uint64_t> hashOf(const Effect& effect, const project::Settings& settings);

  /// Adds the files of a product's pictures.
  static void addPictures(const Product& product, std::vector<NewFile>& files);
};

NewFile newFile(std::string path, std::string bytes);

}  // namespace fx::convert
