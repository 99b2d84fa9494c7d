#pragma once

#include <cstdint>

#include "base/names.h"

namespace fx {

/// The engine that reads legacy files.
enum class Target : std::uint8_t { Cocos2dx3, Cocos2dx4, Axmol, Creator3 };
inline constexpr Names<Target, 4> kTargetNames{{"cocos2d-x-3", "cocos2d-x-4", "axmol", "creator-3"}};

/// Which way y points in pex and Designer JSON files. `Auto` goes by the file's `yCoordFlipped`.
enum class YAxis : std::uint8_t { Auto, Up, Down };
inline constexpr Names<YAxis, 3> kYAxisNames{{"auto", "up", "down"}};

/// How a legacy file is read. One file gives different effects under different options.
struct ReadOptions {
  Target target = Target::Cocos2dx3;
  YAxis yAxis = YAxis::Auto;

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace fx
