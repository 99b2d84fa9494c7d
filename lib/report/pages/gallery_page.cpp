#include "report/pages/gallery_page.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "report/pages/exhibit.h"
#include "report/pages/page.h"

namespace fx::pages {
namespace {

using measure::Cost;

struct Figure {
  std::string_view name;
  std::string_view unit;
  std::string_view help;
  double (*of)(const Cost&);
};

constexpr std::array<Figure, 6> kFigures{{
    {"Peak count", "", "The most particles in one frame",
     [](const Cost& c) -> double { return c.peakCount; }},
    {"Capacity", "", "The suggested maxParticles, summed over the emitters",
     [](const Cost& c) -> double { return c.capacity ? c.suggestedCapacity : std::nan(""); }},
    {"Covered area", "", "The largest sum of one frame's quad areas, in square units",
     [](const Cost& c) { return c.coveredArea; }},
    {"Overdraw", "times", "The mean number of quads on a covered pixel",
     [](const Cost& c) { return c.overdraw; }},
    {"Draw calls", "", "Neighbouring emitters with one texture and blend share one",
     [](const Cost& c) -> double { return c.drawCalls; }},
    {"Textures", "bytes", "Each distinct texture once, at four bytes a pixel",
     [](const Cost& c) { return static_cast<double>(c.textureBytes); }},
}};

std::vector<std::string> galleryNotes(const GalleryItem& item) {
  std::vector<std::string> notes;
  if (!item.cost) {
    for (const Finding& finding : item.cost.error()) notes.push_back(finding.message);
  } else if (const auto& bounds = item.cost->bounds) {
    notes.push_back(fmt::format("Bounds: x {:.4g} to {:.4g}, y {:.4g} to {:.4g}", bounds->min[0],
                                bounds->max[0], bounds->min[1], bounds->max[1]));
  } else {
    notes.emplace_back("No particle ever shows");
  }
  return notes;
}

Value galleryEntry(const GalleryItem& item) {
  Value entry = Value::object();
  entry.add("path", shownText(item.file.path));
  entry.add("notes", shownTexts(galleryNotes(item)));
  Value& figures = entry.add("figures", Value::array());
  if (!item.cost) return entry;
  for (const Figure& figure : kFigures) {
    const double value = figure.of(*item.cost);
    figures.add(std::isfinite(value) ? Value::real(value) : Value());
  }
  return entry;
}

}  // namespace

std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items,
                        const gate::Kinds& kinds, const gate::Conditions& conditions) {
  Value index = Value::object();
  index.add("command", Value::string("stats"));
  index.add("subject", shownText(subject));
  Value& figures = index.add("figures", Value::array());
  for (const Figure& figure : kFigures) {
    Value& info = figures.add(Value::object());
    info.add("name", Value::string(figure.name));
    info.add("unit", Value::string(figure.unit));
    info.add("help", Value::string(figure.help));
  }
  const std::size_t room = roomForEach(items.size());
  return pageOf(std::move(index), items.size(), conditions.settings().jobs, [&](std::size_t i, Blobs& blobs) {
    Value entry = galleryEntry(items[i]);
    if (!items[i].cost) return entry;
    const project::Input input = project::loadInput(items[i].file, conditions.settings());
    Side side = sideOf(kinds, conditions.subject(input));
    entry.add("exhibit", exhibitOf({&side, 1}, 0, room, blobs));
    return entry;
  });
}

}  // namespace fx::pages
