#include "textures/look_alike.h"

#include <fmt/core.h>

#include "base/utf8.h"
#include "os/paths.h"

namespace fx::textures {
namespace {

/// Accents, the voicing marks of kana, and the vowels and finals of Hangul.
bool joinsPreviousLetter(char32_t c) {
  return (c >= 0x300 && c < 0x370) || c == 0x3099 || c == 0x309A || (c >= 0x1161 && c < 0x11C3);
}

/// Whether the two differ only in that `apart` has a letter with marks where `whole` has one character.
bool spellsApart(std::string_view apart, std::string_view whole) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < apart.size() && j < whole.size()) {
    const char32_t letter = nextCodePoint(apart, i);
    const char32_t other = nextCodePoint(whole, j);
    if (letter == other) continue;
    const std::size_t afterLetter = i;
    for (std::size_t next = i; next < apart.size() && joinsPreviousLetter(nextCodePoint(apart, next));)
      i = next;
    if (i == afterLetter || other < 0x80) return false;
  }
  return i == apart.size() && j == whole.size();
}

}  // namespace

std::string lookAlikeHelp(std::string_view name, std::span<const os::FolderEntry> entries) {
  if (isAscii(name)) return {};
  for (const os::FolderEntry& entry : entries) {
    if (!spellsApart(entry.name, name) && !spellsApart(name, entry.name)) continue;
    return fmt::format(
        "{} on the disk has another Unicode form (composed or decomposed), which only Apple's systems take "
        "for the same name; rename the file",
        inQuotes(entry.name));
  }
  const std::string extension = paths::extension(name);
  for (const os::FolderEntry& entry : entries) {
    if (findInvalidUtf8(entry.name) == std::string_view::npos || paths::extension(entry.name) != extension)
      continue;
    return fmt::format(
        "the name {} on the disk is not UTF-8, as after unpacking an archive from Windows; if that is the "
        "file, rename it",
        inQuotes(entry.name));
  }
  return {};
}

}  // namespace fx::textures
