#pragma once

#include <zlib.h>

#include <string>

#include "base/base64.h"

namespace fx::test {

inline std::string real(const std::string& key, const std::string& value) {
  return "<key>" + key + "</key><real>" + value + "</real>\n";
}

inline std::string text(const std::string& key, const std::string& value) {
  return "<key>" + key + "</key><string>" + value + "</string>\n";
}

/// One white particle a frame. `members` start on line 2, and take the place of the usual ones.
inline std::string plistWith(const std::string& members = "") {
  std::string all = "<plist><dict>\n" + members;
  const std::pair<std::string, std::string> usual[] = {
      {"maxParticles", "60"},     {"particleLifespan", "1"},   {"duration", "-1"},
      {"speed", "100"},           {"blendFuncSource", "1"},    {"blendFuncDestination", "771"},
      {"startParticleSize", "8"}, {"finishParticleSize", "-1"}};
  for (const auto& [key, value] : usual) {
    if (members.find(">" + key + "<") == std::string::npos) all += real(key, value);
  }
  return all + "</dict></plist>\n";
}

inline std::string zipped(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
            bytes.size(), 1);
  return packed.substr(0, size);
}

inline std::string embedding(const std::string& packed) {
  return text("textureImageData", encodeBase64(packed));
}

}  // namespace fx::test
