#include "gate/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/impression.h"
#include "measure/table.h"

namespace fx::gate {
namespace {

constexpr Names<Cause, 7> kCauseWords{{"", "the file was edited", "the texture changed",
                                       "the settings differ", "the seed or generator differs",
                                       "the simulator changed, and the file did not", "it cannot be played"}};

/// Whether the verdict rests on a difference that chance may explain.
bool isOnlyApparent(const Comparison& comparison) {
  return comparison.look && comparison.visibility >= measure::kNegligibleDeviation &&
         comparison.visibility == comparison.look->apparent && !comparison.look->differs();
}

/// For a change that nobody has put into `seen`. Empty where only the notes can tell.
std::string changeInSight(const Comparison& comparison) {
  const bool isTiny = comparison.visibility < measure::kNegligibleDeviation;
  if (comparison.drawing) return isTiny ? "the picture changes too little to see" : comparison.drawing->words;
  if (!comparison.look) return "";
  if (comparison.look->differs()) return describe(*comparison.look);
  if (isOnlyApparent(comparison))
    return describe(comparison.look->largestApparent.value()) + ", which may be chance with so few";
  if (!comparison.firstFrame || !isTiny) return "";
  return fmt::format(
      "particles differ too little to see{}",
      *comparison.firstFrame > 1 ? fmt::format(", from frame {} on", *comparison.firstFrame) : "");
}

std::string particleInWords(const measure::ParticleDifference& difference) {
  const std::string place = fmt::format("frame {}, emitter {}, particle {}", difference.frame,
                                        inQuotes(difference.emitter), difference.particle);
  if (difference.column.empty())
    return fmt::format("{} lives only {}", place, difference.before != 0 ? "before" : "after");
  return fmt::format("{}, {} {:.6g} -> {:.6g}", place, difference.column, difference.before,
                     difference.after);
}

std::vector<std::string> changeLines(const std::vector<ParameterChange>& changes, std::size_t most) {
  std::vector<std::string> lines;
  const std::size_t count = changes.size();
  for (std::size_t i = 0; i < std::min(count, most); ++i) lines.push_back(changeInWords(changes[i]));
  if (count > most) lines.push_back(fmt::format("and {} more", count - most));
  return lines;
}

/// "[0.5019608, 12.5]" becomes "[0.502, 12.5]". Digits within a name stay.
std::string withRoundedNumbers(std::string_view words) {
  constexpr std::string_view kBetweenValues = " ,[]()";
  std::string text;
  while (!words.empty()) {
    const std::string_view word =
        words.substr(0, std::max<std::size_t>(words.find_first_of(kBetweenValues), 1));
    const std::optional<double> number =
        word.find('.') == std::string_view::npos ? std::nullopt : parseDouble(word);
    text += number ? formatNumber(withDigits(*number, std::abs(*number) < 1 ? 3 : 4)) : std::string(word);
    words.remove_prefix(word.size());
  }
  return text;
}

void addFrameTable(const Comparison& comparison, std::vector<std::string>& lines) {
  const auto [from, to] = framesAround(comparison);
  if (from == to) return;
  measure::Table table{.columns = {"frame", "side", "count", "x", "y", "z", "r", "g", "b", "a"}};
  const auto cell = [](std::string text) {
    return Value{.kind = Value::Kind::Real, .text = std::move(text)};
  };
  for (std::size_t i = from; i < to; ++i) {
    for (const auto* side : {&comparison.before, &comparison.after}) {
      const measure::FrameSummary& frame = (*side)[i];
      const bool isBefore = side == &comparison.before;
      std::vector<Value>& row = table.rows.emplace_back();
      row.push_back(cell(isBefore ? std::to_string((i + 1) * comparison.frameStep) : ""));
      row.push_back(Value::string(isBefore ? "before" : "after"));
      row.push_back(Value::integer(frame.sums.count));
      for (const double mean : frame.position) row.push_back(cell(fmt::format("{:.4g}", mean + 0.0)));
      for (const double mean : frame.color) row.push_back(cell(fmt::format("{:.2f}", mean)));
    }
  }
  const std::string text = measure::tableAsText(table);
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
}

}  // namespace

std::string changeInWords(const ParameterChange& change) {
  const std::string emitter = change.emitter.empty() ? "" : fmt::format(" of {}", inQuotes(change.emitter));
  return fmt::format("{}{} {} -> {}", change.name, emitter, change.before, change.after);
}

std::string_view causeInWords(Cause cause) {
  return kCauseWords.of(cause);
}

std::string verdictInWords(const Comparison& comparison) {
  if (comparison.cause == Cause::Unreadable) return "cannot be compared";
  std::string words(kVerdictNames.of(comparison.verdict));
  if (comparison.firstFrame) words += fmt::format(" from frame {}", *comparison.firstFrame);
  const std::vector<std::string_view> moved(comparison.moved.begin(), comparison.moved.end());
  if (!moved.empty()) words += fmt::format(" in {}", listed(moved, "and"));
  if (comparison.cause != Cause::Unknown) words += fmt::format(": {}", kCauseWords.of(comparison.cause));
  return words;
}

std::string sightInWords(const Comparison& comparison) {
  if (!comparison.seen.empty()) return comparison.seen;
  switch (comparison.verdict) {
    case Verdict::Identical:
      return comparison.cause == Cause::File ? "the edit changes nothing that a player sees" : "";
    case Verdict::Close:
      return "it stays within the tolerance";
    case Verdict::Reshuffled:
      return "single particles take other paths, and the whole looks the same";
    case Verdict::Added:
    case Verdict::Removed:
      return "";
    case Verdict::Changed:
      break;
  }
  if (std::string words = changeInSight(comparison); !words.empty()) return words;
  if (comparison.firstFrame) return fmt::format("it plays differently from frame {}", *comparison.firstFrame);
  return comparison.notes.empty() ? "the game may show it differently" : comparison.notes.front();
}

std::vector<std::string> reasonsOf(const Comparison& comparison, std::size_t mostEdits) {
  std::vector<ParameterChange> edits = comparison.asEdited();
  for (ParameterChange& edit : edits) {
    std::string before = withRoundedNumbers(edit.before);
    std::string after = withRoundedNumbers(edit.after);
    if (before != after) edit = {edit.emitter, edit.name, std::move(before), std::move(after)};
  }
  std::vector<std::string> reasons = changeLines(edits, mostEdits);
  if (comparison.cause != Cause::Unknown && (reasons.empty() || comparison.cause == Cause::Simulator) &&
      comparison.verdict != Verdict::Identical)
    reasons.emplace_back(causeInWords(comparison.cause));
  std::ranges::remove_copy(comparison.notes, std::back_inserter(reasons), sightInWords(comparison));
  return reasons;
}

std::string storyOf(const Comparison& comparison) {
  const std::string sight = sightInWords(comparison);
  const std::string reasons = fmt::format("{}", fmt::join(reasonsOf(comparison, 4), "; "));
  return sight.empty() || reasons.empty() ? sight + reasons : fmt::format("{} ({})", sight, reasons);
}

std::string gistOf(const Comparison& comparison) {
  if (comparison.cause == Cause::Unreadable) return verdictInWords(comparison);
  const std::string story = storyOf(comparison);
  return fmt::format("{}{}{}", kVerdictNames.of(comparison.verdict), story.empty() ? "" : ": ", story);
}

std::string lookInWords(const Comparison& comparison) {
  if (const auto& drawing = comparison.drawing)
    return fmt::format("{} ({:.2g}): {}", measure::visibilityInWords(drawing->deviation), drawing->deviation,
                       drawing->words);
  if (!comparison.look) return {};
  const measure::LookDifference& look = *comparison.look;
  const std::string seeds = counted(look.runs, "seed");
  if (look.differs())
    return fmt::format("{} ({:.2g}) {}: {}", measure::visibilityInWords(look.deviation), look.deviation,
                       look.ofShippedSeeds ? "between these two seeds" : "over " + seeds,
                       look.largest.value().inWords());
  if (isOnlyApparent(comparison))
    return fmt::format("{} ({:.2g}), but with too few particles to rule out chance: {}",
                       measure::visibilityInWords(look.apparent), look.apparent,
                       look.largestApparent.value().inWords());
  if (comparison.verdict == Verdict::Reshuffled) return fmt::format("it looks the same over {}", seeds);
  return comparison.firstFrame ? fmt::format("the particles differ too little to measure over {}", seeds)
                               : "";
}

std::string summaryOf(const Comparison& comparison) {
  std::string line = verdictInWords(comparison);
  for (const std::string& change : changeLines(comparison.parameters, 4)) line += "; " + change;
  for (const std::string& note : comparison.notesAndFigures()) line += "; " + note;
  if (const std::string look = lookInWords(comparison); !look.empty()) line += "; " + look;
  return line;
}

std::vector<std::string> detailsOf(const Comparison& comparison) {
  std::vector<std::string> lines = changeLines(comparison.parameters, 20);
  if (!comparison.seen.empty()) lines.push_back(comparison.seen);
  std::ranges::copy(comparison.notesAndFigures(), std::back_inserter(lines));
  if (std::string look = lookInWords(comparison); !look.empty()) lines.push_back(std::move(look));
  if (comparison.first) lines.push_back("first difference: " + particleInWords(*comparison.first));
  for (std::size_t group = 0; group < measure::kGroupCount; ++group) {
    const std::optional<measure::ParticleDifference>& largest = comparison.largest[group];
    if (!largest) continue;
    lines.push_back(fmt::format("largest in {}: {:.4g} at {}", measure::kGroupNames.all[group],
                                std::abs(double{largest->after} - largest->before),
                                particleInWords(*largest)));
  }
  addFrameTable(comparison, lines);
  return lines;
}

bool isWorse(const Comparison& a, const Comparison& b) {
  // What cannot be compared comes first of all, since it could hide any change.
  const auto rank = [](const Comparison& c) {
    return std::tuple(c.cause == Cause::Unreadable, c.verdict, c.visibility, c.look ? c.look->deviation : 0);
  };
  return rank(a) > rank(b);
}

std::string VerdictCounts::inWords() const {
  std::string words;
  for (std::size_t i = of.size(); i-- > 0;) {
    if (of[i] != 0) words += fmt::format("{}{} {}", words.empty() ? "" : ", ", of[i], kVerdictNames.all[i]);
  }
  return words.empty() ? "nothing compared" : words;
}

std::pair<std::size_t, std::size_t> framesAround(const Comparison& comparison) {
  const std::size_t known = std::min(comparison.before.size(), comparison.after.size());
  if (!comparison.firstFrame) return {0, 0};
  const std::size_t number = *comparison.firstFrame / comparison.frameStep;
  return {std::min(std::max<std::size_t>(number, 2) - 2, known), std::min(number + 2, known)};
}

}  // namespace fx::gate
