// The files of FxNode.h, without an engine: each is parsed once and can be reloaded, and its images are
// looked for in the engine's order. C++11, for one thread.
#ifndef FXGATE_NODE_FILES_H
#define FXGATE_NODE_FILES_H

#include <fxgate/plist.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace fxgate {
namespace node {

/// A texture of the engine, or a part of one.
struct Picture {
  /// Holds a reference. Null if there is none.
  std::shared_ptr<void> texture;
  bool premultiplied = false;
  /// u, v, width and height of the area that it covers in the texture.
  float region[4] = {0, 0, 1, 1};
  /// Its width over its height, when upright.
  float aspect = 1;
  /// Whether a sprite sheet holds it turned clockwise by a quarter.
  bool rotated = false;
};

/// All that is asked of an engine. What it does not find or cannot load is empty.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string fullPath(const std::string& name) = 0;
  virtual std::string bytesOf(const std::string& fullPath) = 0;
  /// Through the search paths and the texture cache.
  virtual Picture imageFile(const std::string& name) = 0;
  virtual Picture spriteFrame(const std::string& name) = 0;
  /// What one of the next two has put into the texture cache.
  virtual Picture cached(const std::string& key) = 0;
  virtual Picture decode(const std::string& fileBytes, const std::string& key) = 0;
  /// Of a square of premultiplied RGBA.
  virtual Picture upload(const std::vector<unsigned char>& pixels, int side, const std::string& key) = 0;
  virtual void report(const std::string& error) = 0;
};

/// One reading of a file.
struct Reading {
  std::shared_ptr<const fxgate_plist> plist;
  /// Counts the readings of all files, so it tells one from the next.
  unsigned number = 0;

  bool isLegacy() const { return plist->format != FXGATE_FORMAT_EFFECT; }
};

struct File {
  std::string fullPath;
  /// The latest that could be read.
  Reading reading;
  /// Of the bytes last seen, so that a broken edit is reported once.
  std::size_t fingerprint = 0;
  bool wasReloaded = false;
  /// The latest variant with another blend, which the next node probably needs too.
  std::shared_ptr<const fxgate_definition> blended;
  std::string blendedKey;
};

/// Without `.` and `..`, which Android's assets do not follow.
inline std::string plainPath(const std::string& path) {
  std::vector<std::string> parts;
  for (std::size_t start = 0, end = 0; start <= path.size(); start = end + 1) {
    end = (std::min)(path.find('/', start), path.size());
    const std::string part = path.substr(start, end - start);
    if (part == ".." && !parts.empty() && parts.back() != ".." && !parts.back().empty()) {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(part);
    }
  }
  std::string plain;
  for (std::size_t i = 0; i < parts.size(); ++i) plain.append(i == 0 ? "" : "/").append(parts[i]);
  return plain;
}

/// What the nodes of a game share. It must outlive them.
class Files {
 public:
  /// `target` is a literal, as for `--target`.
  Files(Engine& engine, const char* target)
      : engine_(engine), owner_(fxgate_owner_create(nullptr), fxgate_owner_release) {
    options_.target = target;
  }

  Engine& engine() const { return engine_; }
  /// Of every node's effect, for counters and a profiler. Null if there was no memory.
  fxgate_owner* owner() const { return owner_.get(); }
  /// For files that have not been read yet.
  fxgate_plist_options& options() { return options_; }
  std::uint32_t nextSeed() { return seeds_++; }

  /// Null, after a report, if it is missing or broken.
  std::shared_ptr<File> open(const std::string& name) {
    const std::string path = engine_.fullPath(name);
    const auto known = files_.find(path);
    if (known != files_.end()) return known->second;
    const std::string bytes = path.empty() ? path : engine_.bytesOf(path);
    if (bytes.empty()) {
      engine_.report(name + ": the file is empty, or on no search path");
      return nullptr;
    }
    auto file = std::make_shared<File>();
    file->fullPath = path;
    if (!read(*file, bytes)) return nullptr;
    return files_[path] = file;
  }

  /// Reads each open file again, and returns how many have changed. Nodes follow in their next update. A file
  /// that is broken or gone plays on as it was.
  std::size_t reloadChanged() {
    std::size_t changed = 0;
    for (const auto& entry : files_) {
      File& file = *entry.second;
      const std::string bytes = engine_.bytesOf(file.fullPath);
      if (bytes.empty() || std::hash<std::string>()(bytes) == file.fingerprint || !read(file, bytes))
        continue;
      file.wasReloaded = true;
      ++changed;
    }
    return changed;
  }

  /// Forgets the files that no node plays.
  void removeUnused() {
    for (auto entry = files_.begin(); entry != files_.end();)
      entry = entry->second.use_count() == 1 ? files_.erase(entry) : std::next(entry);
  }

  /// The image of a plist, pex or Designer JSON file that the game named with `folder`: the file that it
  /// names, or else the one that it embeds. False, after a report, if that is damaged; the engine fails then
  /// too.
  bool legacyPicture(const File& file, const std::string& folder, Picture& picture) {
    const fxgate_plist& plist = *file.reading.plist;
    const fxgate_info& info = *fxgate_describe(plist.definition);
    const std::string written = info.texture_count > 0 ? info.textures[0].name : "";
    const std::string name =
        folder.empty() || written.empty() ? written : folder + written.substr(written.rfind('/') + 1);
    if (!written.empty() && plist.format != FXGATE_FORMAT_PLIST)
      picture = engine_.imageFile(plainPath(folder + written));
    if (!written.empty() && !picture.texture) picture = engine_.imageFile(name);
    if (picture.texture) return true;
    if (plist.has_image) return embeddedPicture(file, name, picture);
    if (!written.empty()) reportMissing(file, name);
    return true;
  }

  /// An image of a JSON effect. The soft dot stands in for one that is missing, as in `fxgate render`.
  Picture namedPicture(const File& file, const std::string& folder, const fxgate_texture& texture) {
    const std::string name = texture.name;
    Picture picture =
        texture.is_file ? engine_.imageFile(plainPath(folder + name)) : keyedPicture(folder, name);
    if (picture.texture) return picture;
    reportMissing(file, name);
    return softDot();
  }

  /// White, with an alpha of (1 - r * r) squared.
  Picture softDot() {
    const char* const key = "/fxgate/soft-dot";
    Picture known = engine_.cached(key);
    if (known.texture) return known;
    const int side = 64;
    std::vector<unsigned char> pixels;
    for (int y = 1 - side; y < side; y += 2) {
      for (int x = 1 - side; x < side; x += 2) {
        const int inside = (std::max)(0, side * side - x * x - y * y) * 255 / (side * side);
        pixels.insert(pixels.end(), 4, static_cast<unsigned char>(inside * inside / 255));
      }
    }
    return engine_.upload(pixels, side, key);
  }

 private:
  bool read(File& file, const std::string& bytes) {
    file.fingerprint = std::hash<std::string>()(bytes);
    fxgate_plist_options options = options_;
    options.name = file.fullPath.c_str();
    fxgate_error error;
    fxgate_plist* plist = fxgate_plist_read(bytes.data(), bytes.size(), &options, &error);
    if (plist == nullptr) {
      engine_.report(error.message);
      return false;
    }
    file.reading.plist.reset(plist, fxgate_plist_release);
    file.reading.number = ++readings_;
    file.blendedKey.clear();
    return true;
  }

  bool embeddedPicture(const File& file, const std::string& name, Picture& picture) {
    // The first key is the engine's own, so that its particle systems share the texture.
    const std::string key =
        file.fullPath + name + (file.wasReloaded ? "#" + std::to_string(file.reading.number) : "");
    picture = engine_.cached(key);
    if (picture.texture) return true;
    std::string bytes;
    const fxgate_write keep = [](void* user, const void* data, std::size_t size) {
      static_cast<std::string*>(user)->assign(static_cast<const char*>(data), size);
    };
    fxgate_error error;
    if (!fxgate_plist_image(file.reading.plist.get(), keep, &bytes, &error)) {
      engine_.report(error.message);
      return false;
    }
    picture = engine_.decode(bytes, key);
    if (!picture.texture)
      engine_.report(file.fullPath + ": textureImageData is no image that this engine reads");
    return picture.texture != nullptr;
  }

  /// Beside the effect first, and an image before a sprite frame, as the tool looks.
  Picture keyedPicture(const std::string& folder, const std::string& key) {
    static const char* const endings[] = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ""};
    Picture picture;
    for (const char* ending : endings) {
      if (!picture.texture) picture = engine_.imageFile(folder + key + ending);
    }
    for (const char* ending : endings) {
      if (!picture.texture) picture = engine_.spriteFrame(key + ending);
    }
    for (const char* ending : endings) {
      if (!picture.texture && !folder.empty()) picture = engine_.imageFile(key + ending);
    }
    return picture;
  }

  void reportMissing(const File& file, const std::string& name) {
    engine_.report(file.fullPath + ": its texture \"" + name + "\" is missing, or cannot be loaded");
  }

  Engine& engine_;
  std::unique_ptr<fxgate_owner, void (*)(fxgate_owner*)> owner_;
  fxgate_plist_options options_{};
  std::map<std::string, std::shared_ptr<File>> files_;
  unsigned readings_ = 0;
  std::uint32_t seeds_ = 0;
};

}  // namespace node
}  // namespace fxgate

#endif
