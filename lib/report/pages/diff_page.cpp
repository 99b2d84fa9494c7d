#include "report/pages/diff_page.h"

#include <algorithm>

#include "base/text.h"
#include "gate/describe.h"
#include "report/pages/exhibit.h"
#include "report/pages/page.h"

namespace fx::pages {
namespace {

using gate::Comparison;
using gate::DiffResult;
using gate::Verdict;

/// With more identical entries than this, they are only listed.
constexpr std::size_t kMostIdenticalShown = 32;
/// The worst entries are looked at most closely, so they have room however many follow.
constexpr std::size_t kFavoured = 24;
constexpr std::size_t kFavouredRoom = 256 << 10;

bool isIdentical(const DiffResult& result) {
  return result.comparison.verdict == Verdict::Identical;
}

std::vector<std::string> summaryFacts(const Comparison& comparison) {
  std::vector<std::string> facts;
  if (comparison.cause != gate::Cause::Unknown) facts.emplace_back(gate::causeInWords(comparison.cause));
  if (comparison.verdict == Verdict::Changed && (comparison.look || comparison.visibility > 0)) {
    facts.emplace_back(measure::visibilityInWords(comparison.visibility));
  }
  return facts;
}

/// The report's details, without the parameters and the table of frames, which the page shows in its own way.
std::vector<std::string> diffNotes(Comparison comparison) {
  comparison.parameters.clear();
  comparison.before = comparison.after = {};
  std::vector<std::string> notes = gate::detailsOf(comparison);
  for (const Finding& finding : comparison.findings) notes.push_back(headline(finding));
  return notes;
}

Value changesOf(const Comparison& comparison) {
  Value changes = Value::array();
  for (const gate::ParameterChange& change : comparison.parameters) {
    Value& info = changes.add(Value::object());
    info.add("name", shownText(change.emitter.empty() ? change.name : change.emitter + ": " + change.name));
    info.add("before", shownText(change.before));
    info.add("after", shownText(change.after));
  }
  return changes;
}

Value diffEntry(const DiffResult& result) {
  const Comparison& comparison = result.comparison;
  const std::vector<std::string_view> moved(comparison.moved.begin(), comparison.moved.end());
  Value entry = Value::object();
  entry.add("path", shownText(result.files.path()));
  entry.add("verdict", Value::string(gate::kVerdictNames.of(comparison.verdict)));
  entry.add("summary", shownTexts(summaryFacts(comparison)));
  entry.add("firstFrame", Value::integer(comparison.firstFrame.value_or(0)));
  entry.add("moved", shownText(listed(moved, "and")));
  entry.add("changes", changesOf(comparison));
  entry.add("notes", shownTexts(diffNotes(comparison)));
  return entry;
}

Value diffExhibit(const gate::Differ& differ, const DiffResult& result, std::size_t room, Blobs& blobs) {
  std::array<Side, 2> both = sidesOf(differ, result.files);
  std::span<Side> sides = both;
  const Verdict verdict = result.comparison.verdict;
  if (verdict == Verdict::Removed) sides = sides.first(1);
  if (verdict == Verdict::Added) sides = sides.last(1);
  if (verdict == Verdict::Identical) sides = both[0].playback ? sides.first(1) : sides.last(1);
  return exhibitOf(sides, result.comparison.firstFrame.value_or(0), room, blobs);
}

}  // namespace

std::string diffPage(std::string_view subject, const gate::Differ& differ,
                     std::span<const DiffResult> results) {
  const auto identical = static_cast<std::size_t>(std::ranges::count_if(results, isIdentical));
  const bool showsIdentical = identical <= kMostIdenticalShown;
  const std::size_t room = roomForEach(2 * (results.size() - identical) + (showsIdentical ? identical : 0));
  Value index = Value::object();
  index.add("command", Value::string("diff-frames"));
  index.add("subject", shownText(subject));
  return pageOf(std::move(index), results.size(), differ.after.settings().jobs,
                [&](std::size_t i, Blobs& blobs) {
                  Value entry = diffEntry(results[i]);
                  const std::size_t ownRoom = i < kFavoured ? std::max(room, kFavouredRoom) : room;
                  if (showsIdentical || !isIdentical(results[i]))
                    entry.add("exhibit", diffExhibit(differ, results[i], ownRoom, blobs));
                  return entry;
                });
}

}  // namespace fx::pages
