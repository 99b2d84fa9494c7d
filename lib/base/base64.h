#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

/// Base64, in which plists embed their textures and pages their pictures.
namespace fx {

/// One padded line.
std::string encodeBase64(std::string_view bytes);

/// Reads as Cocos2d-x does: white space and other characters outside the alphabet are passed over, and the
/// first `=` ends the data. Fails when that leaves a lone character, which holds no whole byte.
Result<std::string> decodeBase64(std::string_view text);

}  // namespace fx
