#pragma once

#include <optional>
#include <string>

#include "effect/json/field.h"
#include "scene/scene.h"

/// The kinds of value that several parts of a scene file use. They behave as `json::Field::read` does.
namespace fx::scene {

/// Seconds, rounded to the nearest tick.
bool readTime(const json::Field& field, Tick& into);
/// The same for a time above 0, which becomes at least one tick.
bool readInterval(const json::Field& field, Tick& into);

bool readCell(const json::Field& field, const FireGrid& grid, Cell& into);
/// Columns and rows, each from 1 to its part of `largest`.
bool readExtent(const json::Field& field, Cell largest, Cell& into);
bool readPriority(const json::Field& field, std::int32_t& into);

/// Whether `name` is neither empty nor long. If it is, `field` fails.
bool checkName(const json::Field& field, const std::string& name);
bool readName(const json::Field& field, std::string& into);

std::optional<NamedFile> readNamedFile(const json::Field& field);
/// Adds the file to `scene.effects` if it is not there yet.
std::optional<EffectIndex> readEffectName(const json::Field& field, Scene& scene);
/// The same for a path that is a part of the field's text.
std::optional<EffectIndex> addEffectName(const json::Field& field, std::string_view path, Scene& scene);

/// Fails with `scene-name-unknown`, and suggests a spelling.
void failUnknown(const json::Field& field, std::string_view what, std::string_view name,
                 std::span<const std::string_view> known);

/// The material called `name`. If there is none, `field` fails.
std::optional<MaterialIndex> materialNamed(const json::Field& field, std::string_view name,
                                           const FireGrid& grid);
/// The material that the field's text names.
std::optional<MaterialIndex> readMaterialName(const json::Field& field, const FireGrid& grid);

}  // namespace fx::scene
