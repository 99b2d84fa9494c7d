#pragma once

#include <fxgate/node/controls.h>

#include <map>
#include <string>
#include <vector>

/// An engine in memory, for the engine-free part of FxNode. It is C++11, as that is.
namespace fake {

using fxgate::node::Picture;

/// Its texture is its name.
inline Picture picture(const std::string& name, bool premultiplied = true) {
  Picture made;
  made.texture = std::make_shared<std::string>(name);
  made.premultiplied = premultiplied;
  return made;
}

inline std::string nameOf(const void* texture) {
  return texture != nullptr ? *static_cast<const std::string*>(texture) : "";
}

struct Engine : fxgate::node::Engine {
  std::map<std::string, std::string> files;
  std::map<std::string, Picture> images, frames, cache;
  bool decodes = true;
  bool decodesPremultiplied = true;

  int reads = 0;
  std::vector<std::string> decoded, errors;
  std::vector<unsigned char> uploaded;

  std::string fullPath(const std::string& name) override {
    return files.count(name) != 0 ? "/game/" + name : "";
  }
  std::string bytesOf(const std::string& path) override {
    ++reads;
    return files[path.substr(6)];
  }
  Picture imageFile(const std::string& name) override { return images[name]; }
  Picture spriteFrame(const std::string& name) override { return frames[name]; }
  Picture cached(const std::string& key) override { return cache[key]; }
  Picture decode(const std::string& bytes, const std::string& key) override {
    decoded.push_back(bytes);
    return cache[key] = decodes ? picture(key, decodesPremultiplied) : Picture();
  }
  Picture upload(const std::vector<unsigned char>& pixels, int /*side*/, const std::string& key) override {
    uploaded = pixels;
    return cache[key] = picture("dot");
  }
  void report(const std::string& error) override { errors.push_back(error); }
};

struct System {
  enum class PositionType { Free, Relative, Grouped };
  enum class Mode { Gravity, Radius };
};
struct Vec2 {
  float x, y;
};
struct Color {
  float r, g, b, a;
};

struct Node : fxgate::node::Controls<System, Vec2, Color> {
  explicit Node(fxgate::node::Files& files) : Controls(files) {}

  fxgate::node::Playback& playback() { return playback_; }

  void play(int frames, const fxgate::node::Matrix& world = fxgate::node::kUpright, Vec2 position = {0, 0}) {
    for (int frame = 0; frame < frames && !removed; ++frame)
      removed = playback_.update(1.0F / 60, world.data(), position.x, position.y) && isAutoRemoveOnFinish();
  }

  bool removed = false;
};

}  // namespace fake
