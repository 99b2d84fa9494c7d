#include "report/pages/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "gate/wording.h"
#include "render/drawing.h"
#include "report/pages/shared_framing.h"

namespace fx::pages {
namespace {

using render::Color;

constexpr std::size_t kMostRows = 8;
constexpr std::size_t kMostPlottedDots = 3000;
constexpr int kPanel = 400;
constexpr int kGap = 12;
constexpr int kHeading = 56;
constexpr int kRowHeight = kHeading + kPanel + kGap;
constexpr int kPlotWidth = 3 * kPanel + 4 * kGap;

// The colours of web/page.css.
constexpr Color kPaper{30, 34, 45};
constexpr Color kWell{16, 18, 24};
constexpr Color kAxis{43, 48, 64};
constexpr Color kInk{230, 233, 242};
constexpr Color kQuietInk{147, 155, 176};
constexpr Color kBeforeInk{92, 184, 255};
constexpr Color kAfterInk{255, 162, 74};

struct PlottedSide {
  std::vector<measure::Dot> dots;
  std::string caption = "nothing to plot";
};

PlottedSide dotsAt(const gate::Preview& side, double seconds) {
  if (side.still) {
    const measure::DotSample& sample = side.still->sample;
    return {sample.dots,
            fmt::format("frame {}, the baseline's sample of {}", sample.frame, sample.dots.size())};
  }
  if (!side.playback) return {};
  const auto frame = static_cast<std::uint32_t>(std::max(std::llround(seconds * side.fps()), 1LL));
  auto sample = measure::sampleDots(*side.playback->source, frame, kMostPlottedDots);
  if (!sample) return {};
  const std::size_t count = sample->dots.size();
  return {std::move(sample->dots),
          fmt::format("frame {}, {} {}", frame, count == kMostPlottedDots ? "a sample of" : "count", count)};
}

/// Axes through the effect's origin, and a bar of a round length.
image::Image emptyPanel(const render::Camera& camera) {
  image::Image panel = render::filledPicture(kPanel, kPanel, kWell);
  const render::PixelPoint origin = camera.project({});
  const auto pixel = [](float place) { return static_cast<int>(std::clamp(place, -1.0F, float{kPanel})); };
  render::fillRect(panel, {pixel(origin.x), 0, 1, kPanel}, kAxis);
  render::fillRect(panel, {0, pixel(origin.y), kPanel, 1}, kAxis);
  // Steps through 1, 2, 5, 10 and so on, until the bar is a tenth of the panel.
  double length = 1e-9;
  for (int step = 0; step < 150 && length * camera.zoom < kPanel / 10.0; ++step)
    length *= step % 3 == 1 ? 2.5 : 2;
  render::fillRect(panel, {kGap, kPanel - kGap, pixel(static_cast<float>(length * camera.zoom)), 1},
                   kQuietInk);
  render::drawLabel(panel, kGap, kPanel - 2 * kGap, fmt::format("{:.6g}", length), kQuietInk);
  return panel;
}

/// In the particle's own colour, lifted so that a dark or a faint one still shows.
Color ownColor(const measure::Dot& dot) {
  const auto byte = [&](Attribute attribute, float least) {
    const float value = dot[static_cast<std::size_t>(attribute)];
    return static_cast<std::uint8_t>(least + (255 - least) * (value > 0 ? std::min(value, 1.0F) : 0));
  };
  return {byte(Attribute::Red, 60), byte(Attribute::Green, 60), byte(Attribute::Blue, 60),
          byte(Attribute::Alpha, 130)};
}

/// Without an ink, dots have their particles' colours, and grow with their size.
void drawDots(image::Image& panel, const render::Camera& camera, const PlottedSide& side, float radius,
              std::optional<Color> ink = std::nullopt) {
  for (const measure::Dot& dot : side.dots) {
    const float pixels = std::abs(dot[static_cast<std::size_t>(Attribute::Size)]) * camera.zoom;
    render::drawDot(panel, camera.project({dot[0], dot[1], dot[2]}),
                    ink ? radius : radius * (0.7F + std::min(pixels / 50, 2.0F)),
                    ink.value_or(ownColor(dot)));
  }
}

void drawCaption(image::Image& panel, std::string_view title, Color ink, std::string_view caption) {
  render::drawLabel(panel, kGap, kGap, title, ink, 2);
  render::drawLabel(panel, kGap + render::labelWidth(title, 2) + 8, kGap + 7, caption, kQuietInk);
}

/// The end of a path says most, and the start of a sentence.
std::string fitted(std::string_view text, int scale, bool keepsEnd) {
  const auto most = static_cast<std::size_t>((kPlotWidth - 2 * kGap) / (render::kGlyphWidth * scale));
  std::string shown = printable(text);
  if (shown.size() <= most) return shown;
  return keepsEnd ? "..." + shown.substr(shown.size() - most + 3) : shown.substr(0, most - 3) + "...";
}

void drawRow(image::Image& plot, int top, const gate::DiffResult& result) {
  std::array<gate::Preview, 2> sides = result.previews();
  for (gate::Preview& side : sides) side.illustration.reset();
  const double poster =
      frameTogether(sides, result.comparison.firstFrame.value_or(0) / timelineFps(sides)).poster;
  const std::array plotted{dotsAt(sides[0], poster), dotsAt(sides[1], poster)};
  render::Framing framing;
  for (const PlottedSide& side : plotted) {
    framing.add(SampleFrame({.dots = side.dots}).frame());
    for (const measure::Dot& dot : side.dots) framing.include({dot[0], dot[1], dot[2]});
  }
  render::Camera camera = framing.camera(kPanel, kPanel);
  camera.zoom *= 0.88F;  // Leaves room for the captions.
  const float radius = std::max(plotted[0].dots.size(), plotted[1].dots.size()) > 600 ? 1.2F : 2.0F;

  std::vector<image::Image> panels(3, emptyPanel(camera));
  drawDots(panels[0], camera, plotted[0], radius);
  drawCaption(panels[0], "before", kBeforeInk, plotted[0].caption);
  drawDots(panels[1], camera, plotted[1], radius);
  drawCaption(panels[1], "after", kAfterInk, plotted[1].caption);
  // A ring is a large dot with a smaller one of the background on it.
  drawDots(panels[2], camera, plotted[0], 2 * radius, kBeforeInk);
  drawDots(panels[2], camera, plotted[0], 2 * radius - 1, kWell);
  drawDots(panels[2], camera, plotted[1], radius, kAfterInk);
  drawCaption(panels[2], "overlaid", kInk, "rings are before, dots are after");

  render::drawLabel(plot, kGap, top + kGap, fitted(result.name(), 2, true), kInk, 2);
  render::drawLabel(plot, kGap, top + 38, fitted(gate::gistOf(result.comparison), 1, false), kInk);
  for (int i = 0; i < 3; ++i) {
    image::paste(plot, panels[static_cast<std::size_t>(i)], kGap + i * (kPanel + kGap), top + kHeading);
  }
}

}  // namespace

image::Image dotPlot(std::span<const gate::DiffResult> results) {
  std::vector<const gate::DiffResult*> chosen;
  for (const gate::DiffResult& result : results) {
    if (result.comparison.verdict != gate::Verdict::Identical) chosen.push_back(&result);
  }
  if (chosen.empty() && !results.empty()) chosen.push_back(&results.front());

  const int rows = static_cast<int>(std::min(chosen.size(), kMostRows));
  std::string footer = chosen.empty() ? "nothing was compared" : "";
  if (chosen.size() > kMostRows)
    footer = fmt::format("and {} more; --html shows them all", chosen.size() - kMostRows);
  const int height = rows * kRowHeight + (footer.empty() ? 0 : 3 * kGap);
  image::Image plot = render::filledPicture(kPlotWidth, static_cast<std::uint32_t>(height), kPaper);
  for (int row = 0; row < rows; ++row)
    drawRow(plot, row * kRowHeight, *chosen[static_cast<std::size_t>(row)]);
  render::drawLabel(plot, kGap, rows * kRowHeight + kGap / 2, footer, kQuietInk, 2);
  return plot;
}

}  // namespace fx::pages
