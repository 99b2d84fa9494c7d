#include "gate/convert/naming.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/fingerprint.h"
#include "base/text.h"
#include "image/decode.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

constexpr std::size_t kLongestNamePart = 48;
/// A picture's name ends in a mark: this many hex digits of the fingerprint of its pixels.
constexpr std::size_t kMarkDigits = 8;

/// Engines premultiply by how an image is stored, so equal pixels in a grey PNG are another picture.
std::uint64_t markFor(std::uint64_t pixels, std::string_view bytes) {
  const image::Storage storage = image::storageOf(bytes);
  if (storage == image::Storage::Color) return pixels;
  const auto decoded = image::decode(bytes);
  bool isOpaque = true;
  for (std::size_t at = 3; decoded && at < decoded->rgba.size(); at += 4)
    isOpaque &= decoded->rgba[at] == 255;
  return isOpaque ? pixels : fingerprint(std::to_string(static_cast<int>(storage)), pixels);
}

/// "-Canvas-Sparks" for "level.scene#Canvas/Sparks". A name that loses more than its slashes gets a mark,
/// since it must not depend on the other parts which of two gets what.
std::string suffixOfPart(const Job& job) {
  if (!job.part) return {};
  const std::string& part = job.part->part;
  std::string dashed = part;
  std::ranges::replace(dashed, '/', '-');
  const std::string name = portableName(dashed);
  const bool isWhole = name == dashed && part.find('-') == std::string::npos;
  return isWhole ? '-' + name : fmt::format("-{}_{}", name, hex64(fingerprint(part)).substr(0, 6));
}

/// Mirrors the input's path below the folder that the user named. `tag` tells rivals for one name apart.
std::string productPath(const Job& job, const Product& product, const std::string& out,
                        std::string_view tag) {
  const std::string& name = job.file.inArgument;
  return paths::join(
      paths::join(out, paths::parent(name)),
      fmt::format("{}{}{}{}{}", paths::stem(name), suffixOfPart(job), tag, product.suffix, job.ending));
}

/// Whether the input lies just where its own product would go, as when the output folder is the input folder.
bool mayBeEarlierOutput(const os::Files& files, const Job& job, const std::string& out) {
  return job.hasOutputFormat && productPath(job, {}, out, "") == files.realPath(job.file.absolute);
}

/// "-pex" for "fire.pex".
std::string tagOf(const Job& job) {
  std::string tag = paths::extension(job.file.inArgument);
  if (!tag.empty()) tag[0] = '-';
  return tag;
}

/// The paths that are taken, whatever their case.
/// Windows and macOS take two names that differ in case for one file, and the results may be checked out
/// there.
class Claims {
 public:
  bool claim(const std::string& path) { return taken_.insert(lowerCase(path)).second; }

  /// Tells rivals apart by the input's extension, as in "fire-pex", and then by a number.
  std::string claimTagged(const Job& job, const Product& product, const std::string& out) {
    const std::string tag = tagOf(job);
    std::size_t& number = numbers_[lowerCase(productPath(job, product, out, tag))];
    while (true) {
      std::string path =
          productPath(job, product, out, ++number == 1 ? tag : fmt::format("{}-{}", tag, number));
      if (claim(path)) return path;
    }
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> numbers_;
};

/// The "-0123abcd" that ends a stem; empty if there is none.
std::string_view markOf(std::string_view stem) {
  const std::size_t dash = stem.find_last_not_of("0123456789abcdef");
  const bool marked =
      dash != std::string_view::npos && stem[dash] == '-' && stem.size() - dash == kMarkDigits + 1;
  return marked ? stem.substr(dash) : std::string_view();
}

/// The pictures of one folder: those that it has, and those that it will get.
class PictureNames {
 public:
  PictureNames(const os::Files& files, std::string folder) : folder_(std::move(folder)) {
    const auto entries = files.list(folder_);
    if (!entries) return;
    for (const os::FolderEntry& entry : *entries) {
      const std::size_t dot = std::min(entry.name.find('.'), entry.name.size());
      const std::string_view mark = markOf(std::string_view(entry.name).substr(0, dot));
      if (!mark.empty()) existing_.emplace(std::string(mark) + entry.name.substr(dot), entry.name);
    }
  }

  /// `picture` becomes the first one with its pixels.
  std::string place(Picture& picture) {
    const auto [entry, isNew] = placed_.try_emplace(markFor(picture.fingerprint, *picture.bytes), picture);
    if (isNew) entry->second.name = freshName(picture, hex64(entry->first));
    picture = entry->second;
    return paths::join(folder_, picture.name);
  }

 private:
  /// A file of an earlier run with the same mark keeps its name, whichever effect is the first to use it now.
  std::string freshName(const Picture& picture, const std::string& digits) {
    std::string mark = "-" + digits.substr(0, kMarkDigits);
    if (!marks_.insert(mark).second) mark = "-" + digits;
    if (const auto old = existing_.find(mark + picture.extension); old != existing_.end()) return old->second;
    std::string_view stem =
        paths::stem(std::string_view(picture.name).substr(picture.name.find_last_of("/\\") + 1));
    // Or else each conversion of a converted file would add another mark.
    stem.remove_suffix(markOf(stem).size());
    return portableName(stem) + mark + picture.extension;
  }

  std::string folder_;
  std::map<std::string, std::string> existing_;
  std::map<std::uint64_t, Picture> placed_;
  std::set<std::string> marks_;
};

/// Where the texture search looks first for an atlas key. Empty if that is outside `out`, or is no path on
/// Windows.
std::string pathOfAtlasKey(const Picture& picture, const std::string& folder, const std::string& out) {
  const bool complete = image::hasImageExtension(picture.name) || picture.name.ends_with(picture.extension);
  const std::string path = paths::join(folder, complete ? picture.name : picture.name + picture.extension);
  if (!paths::isInside(path, out)) return {};
  const std::string way = paths::relativeTo(path, folder);
  const auto isSound = [](std::string_view part) { return part == ".." || paths::isPortableName(part); };
  return std::ranges::all_of(split(way, '/'), isSound) ? path : "";
}

}  // namespace

std::vector<std::string> nameProducts(const os::Files& files, std::vector<std::unique_ptr<Job>>& jobs,
                                      const std::string& out) {
  if (out.empty()) {
    for (const auto& job : jobs) job->products[0].path = files.realPath(job->file.absolute);
    return {};
  }
  std::vector<std::pair<Job*, Product*>> ordinary;
  std::vector<std::unique_ptr<Job>*> maybeOutputs;
  std::map<std::string, std::size_t> wishes;
  for (auto& job : jobs) {
    if (mayBeEarlierOutput(files, *job, out)) {
      maybeOutputs.push_back(&job);
      continue;
    }
    for (Product& product : job->products) {
      ordinary.emplace_back(job.get(), &product);
      ++wishes[lowerCase(productPath(*job, product, out, ""))];
    }
  }
  // Three rounds. A name that only one product wishes for is given first, so that no tagged name can take it.
  // Then all rivals get a tag, so that none is favoured by its place in the list. Last come the inputs that
  // may be earlier outputs: where a product of this run has claimed their path, they are.
  Claims claims;
  for (const auto& [job, product] : ordinary) {
    const std::string path = productPath(*job, *product, out, "");
    if (wishes[lowerCase(path)] == 1 && claims.claim(path)) product->path = path;
  }
  for (const auto& [job, product] : ordinary) {
    if (product->path.empty()) product->path = claims.claimTagged(*job, *product, out);
  }
  std::vector<std::string> passedOver;
  for (std::unique_ptr<Job>* job : maybeOutputs) {
    Product& product = (*job)->products[0];
    product.path = productPath(**job, product, out, "");
    if (claims.claim(product.path)) continue;
    passedOver.push_back(product.path);
    job->reset();
  }
  std::erase(jobs, nullptr);
  return passedOver;
}

std::vector<std::string> usualPaths(const Job& job, const std::string& out) {
  return {productPath(job, {}, out, ""), productPath(job, {}, out, tagOf(job))};
}

std::string pictureFolderOf(const std::string& product, const std::string& out,
                            std::string_view pictureFolder) {
  return pictureFolder.empty() ? paths::parent(product) : paths::join(out, pictureFolder);
}

std::vector<std::string_view> marksIn(std::string_view text) {
  std::vector<std::string_view> marks;
  for (std::size_t dot = text.find('.', kMarkDigits + 1); dot != std::string_view::npos;
       dot = text.find('.', dot + 1)) {
    const std::string_view mark = markOf(text.substr(dot - kMarkDigits - 1, kMarkDigits + 1));
    if (!mark.empty()) marks.push_back(mark);
  }
  return marks;
}

bool isMarkOf(std::string_view mark, std::string_view bytes) {
  const auto decoded = image::decode(bytes);
  // A format that is decoded now may have been marked by its bytes.
  return hex64(fingerprint(bytes)).starts_with(mark.substr(1)) ||
         (decoded && hex64(markFor(image::fingerprintOf(*decoded), bytes)).starts_with(mark.substr(1)));
}

void namePictures(const os::Files& files, const std::vector<std::unique_ptr<Job>>& jobs,
                  const std::string& out, std::string_view pictureFolder) {
  std::map<std::string, PictureNames> byFolder;
  // The first spelling of each path, by its lower case.
  std::map<std::string, std::string> spellings;
  for (const auto& job : jobs) {
    for (Product& product : job->products) {
      const std::string beside = paths::parent(product.path);
      const std::string folder = pictureFolderOf(product.path, out, pictureFolder);
      for (Picture& picture : product.pictures) {
        std::string& path = product.picturePaths.emplace_back();
        if (!picture.bytes) continue;
        path = picture.isAtlasKey ? pathOfAtlasKey(picture, beside, out)
                                  : byFolder.try_emplace(folder, files, folder).first->second.place(picture);
        if (picture.isAtlasKey && spellings.try_emplace(lowerCase(path), path).first->second != path)
          path.clear();
      }
    }
  }
}

std::string portableName(std::string_view text) {
  std::string name;
  for (const char c : text) {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-';
    if (name.size() < kLongestNamePart && (plain || !name.ends_with('_'))) name += plain ? c : '_';
  }
  return name.empty() || name == "_" ? "unnamed" : name;
}

}  // namespace fx::convert
