#include "report/comment.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gate/review.h"
#include "gate/wording.h"
#include "report/markdown.h"
#include "report/porting_report.h"

namespace fx::report {
namespace {

using gate::DiffResult;
using gate::Verdict;

/// GitHub takes 65,536 characters, and a pipeline adds a few lines of its own.
constexpr std::size_t kMostCommentBytes = 60'000;
/// Further results are folded away, a short line each, unless they went over a budget.
constexpr std::size_t kMostOpen = 40;

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string editsInMarkdown(const gate::Comparison& comparison) {
  constexpr std::size_t kMostEdits = 4;
  const std::vector<gate::ParameterChange>& edits = comparison.asEdited();
  std::string text;
  for (std::size_t i = 0; i < std::min(edits.size(), kMostEdits); ++i) {
    const gate::ParameterChange& edit = edits[i];
    text += fmt::format("{}{} {} → {}", i == 0 ? ": " : ", ",
                        codeSpan(edit.emitter.empty() ? edit.name : edit.emitter + '.' + edit.name, 80),
                        markdownText(edit.before, 80), markdownText(edit.after, 80));
  }
  return edits.size() > kMostEdits ? fmt::format("{}, and {} more", text, edits.size() - kMostEdits) : text;
}

struct CostFigure {
  std::string_view unit;
  std::string_view singular;
  double (*of)(const measure::Cost&, measure::ScreenSize);
  std::optional<double> (*limit)(const project::Budget&);
  /// Otherwise it is told only if it has changed or is too much.
  bool alwaysTold = false;
};

constexpr double kBytesInKibibyte = 1 << 10;

constexpr std::array<CostFigure, 4> kCostFigures{{
    {"particles", "particle",
     [](const measure::Cost& cost, measure::ScreenSize) -> double { return cost.peakCount; },
     [](const project::Budget& budget) -> std::optional<double> { return budget.particles; }, true},
    {"screens of fill", "screen of fill",
     [](const measure::Cost& cost, measure::ScreenSize screen) {
       return cost.coveredArea / screen.width / screen.height;
     },
     [](const project::Budget& budget) { return budget.screens; }, true},
    {"draw calls", "draw call",
     [](const measure::Cost& cost, measure::ScreenSize) -> double { return cost.drawCalls; },
     [](const project::Budget& budget) -> std::optional<double> { return budget.drawCalls; }},
    {"KiB of textures", "KiB of textures",
     [](const measure::Cost& cost, measure::ScreenSize) {
       return static_cast<double>(cost.textureBytes) / kBytesInKibibyte;
     },
     [](const project::Budget& budget) -> std::optional<double> {
       if (!budget.textureBytes) return std::nullopt;
       return static_cast<double>(*budget.textureBytes) / kBytesInKibibyte;
     }},
}};

std::string shortFigure(double value) {
  if (value > 0 && value < 0.01) return "under 0.01";
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, value < 1 ? 2 : 3);
}

struct CostWords {
  std::string text;
  bool hasBudget = false;
  /// Whether the change has taken it over a limit, or further over.
  bool gotWorse = false;
};

CostWords costInWords(const DiffResult& result) {
  const auto costOf = [](const std::optional<gate::Asset>& asset) -> OrFindings<measure::Cost> {
    if (!asset || asset->isBaseline || !asset->kind->traits.hasStats || asset->isUnreadable())
      return Findings();
    return asset->kind->cost(*asset, 1);
  };
  const std::optional<gate::Asset>& asset = result.assets[1];
  const OrFindings<measure::Cost> now = costOf(asset);
  if (!asset || !now) return {};
  const OrFindings<measure::Cost> was = costOf(result.assets[0]);
  project::Allowance allowance = asset->settings().allowanceFor(asset->file.inProject);
  if (!asset->kind->traits.isOneEffect) allowance.limits = {};
  const measure::ScreenSize screen = project::screenOf(allowance.profile);
  CostWords words;
  for (const CostFigure& figure : kCostFigures) {
    // A missing texture is no saving.
    if (result.lacksTexture && &figure == &kCostFigures.back()) continue;
    const double value = figure.of(*now, screen);
    const std::optional<double> limit = figure.limit(allowance.limits);
    const bool isOver = limit && value > *limit;
    const double earlier = was ? figure.of(*was, screen) : 0;
    const bool changed = was && shortFigure(earlier) != shortFigure(value);
    const bool gotWorse = isOver && (!was || (changed && value > earlier) || earlier <= *limit);
    words.hasBudget |= limit.has_value();
    words.gotWorse |= gotWorse;
    if (!figure.alwaysTold && !isOver && !changed) continue;
    std::string aside = changed ? "was " + shortFigure(earlier) : "";
    if (limit) {
      aside += fmt::format("{0}{1}{2} {3}{1}", changed ? "; " : "", gotWorse ? "**" : "",
                           gotWorse ? "over the budget of" : (isOver ? "still over the budget of" : "budget"),
                           shortFigure(*limit));
    }
    words.text +=
        fmt::format("{}{} {}{}", words.text.empty() ? "Peak cost: " : ", ", shortFigure(value),
                    value == 1 ? figure.singular : figure.unit, aside.empty() ? "" : " (" + aside + ")");
  }
  words.text += '.';
  return words;
}

std::string titleOf(const DiffResult& result) {
  const gate::Comparison& comparison = result.comparison;
  if (result.breakage == gate::Breakage::Repaired) return "Repaired";
  if (comparison.cause == gate::Cause::Unreadable || hasErrors(comparison.findings)) return "Broken";
  if (comparison.verdict == Verdict::Added) return result.twin.empty() ? "New" : "Renamed";
  if (comparison.verdict == Verdict::Removed) return "Removed";
  if (comparison.verdict != Verdict::Changed) return "Same look";
  if (result.looksAlike && comparison.visibility >= measure::kNoticeableDeviation) return "Change";
  return comparison.prominence() < measure::kNegligibleDeviation
             ? "Tiny change"
             : capitalised(std::string(measure::visibilityInWords(comparison.prominence()))) + " change";
}

class CommentWriter {
 public:
  CommentWriter(const gate::Diff& diff, const CommentOptions& options)
      : diff_(diff), options_(options), room_(std::min(options.mostBytes, kMostCommentBytes)) {
    for (const std::size_t index : listedInComment(diff)) listed_.push_back(&diff.results[index]);
    for (const DiffResult& result : diff.results) {
      untouched_ += result.breakage == gate::Breakage::Untouched ? 1 : 0;
      if (result.comparison.verdict != Verdict::Identical) continue;
      if (result.edited) harmless_.push_back(nameOf(result));
      same_ += result.edited ? 0 : 1;
    }
  }

  std::string changes() {
    std::vector<CostWords> costs(listed_.size());
    os::mapInOrder(
        costs.size(), options_.jobs, [&](std::size_t i) { return costInWords(*listed_[i]); },
        [&](std::size_t i, CostWords words) { costs[i] = std::move(words); },
        [](std::size_t) { return CostWords(); });
    text_ = fmt::format("## fxgate: {}\n\n", headline(std::ranges::count_if(costs, &CostWords::gotWorse)));
    std::vector<const DiffResult*> folded;
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      if ((i >= kMostOpen && !costs[i].gotWorse) || !add(item(*listed_[i], costs[i].text)))
        folded.push_back(listed_[i]);
    }
    std::size_t told = 0;
    if (!folded.empty() && add(fmt::format("\n<details><summary>{} more</summary>\n\n", folded.size()))) {
      while (told < folded.size() && add(firstLine(*folded[told]) + '\n')) ++told;
      text_ += "\n</details>\n";
    }
    std::string closing = leftOut(folded.size() - told);
    if (!options_.animations.empty() && listed_.size() > kMostAnimations)
      closing += fmt::format("Only the first {} have animations. ", kMostAnimations);
    closing += sentenceOn("Edited, with no effect on the look", harmless_);
    std::vector<std::string> partly;
    partly.reserve(diff_.partlyCompared.size());
    for (const std::string& path : diff_.partlyCompared)
      partly.push_back(codeSpan(options_.inRepository(path), 200));
    closing += sentenceOn(
        "Edited outside their particle components, such as in nodes, which are not compared", partly);
    if (same_ > 0)
      closing += fmt::format("{} as before. ", counted(same_, "other file plays", "other files play"));
    if (untouched_ > 0)
      closing +=
          fmt::format("{} broken before this change, too. ", counted(untouched_, "file was", "files were"));
    if (std::ranges::any_of(costs, [](const CostWords& cost) { return !cost.text.empty(); })) {
      closing += "A screen of fill is as many pixels drawn as the screen has. ";
      if (std::ranges::none_of(costs, &CostWords::hasBudget))
        closing += "To see costs against a budget, set `profile = \"mobile\"` in `fxgate.toml`.";
    }
    return finish(closing);
  }

  std::string port() {
    text_ = fmt::format("## fxgate: {}\n", readinessInWords(diff_));
    std::size_t left = 0;
    for (const ObstacleGroup& group : groupByObstacle(diff_)) {
      const gate::Obstacle& first = *group.members[0].second;
      bool fits = add(fmt::format("\n### {}: {}\n\n{}\n\nFix: {}\n\n",
                                  first.blocks ? "Will not load" : "Needs retuning", first.name,
                                  markdownText(capitalised(first.cause)), markdownText(group.remedy())));
      for (const auto& [result, obstacle] : group.members) {
        fits =
            fits && add(fmt::format("- {}{}{}{}{}\n", nameOf(*result), obstacle->detail.empty() ? "" : ": ",
                                    markdownText(obstacle->detail),
                                    obstacle->fixes.empty() ? "" : " (`--fix` mends it)",
                                    obstacle == result->porting->obstacles.data() ? pictureOf(*result) : ""));
        left += fits ? 0 : 1;
      }
    }
    return finish(leftOut(left));
  }

 private:
  /// False if there is no room for it.
  bool add(const std::string& part) {
    constexpr std::size_t kRoomForClosing = 4000;
    if (text_.size() + part.size() + kRoomForClosing > room_) return false;
    text_ += part;
    return true;
  }

  static std::string sentenceOn(std::string_view what, const std::vector<std::string>& names) {
    constexpr std::size_t kMostNamed = 3;
    if (names.empty()) return {};
    std::string text(what);
    for (std::size_t i = 0; i < std::min(names.size(), kMostNamed); ++i)
      text += (i == 0 ? ": " : ", ") + names[i];
    return text +
           (names.size() > kMostNamed ? fmt::format(" and {} more. ", names.size() - kMostNamed) : ". ");
  }

  static std::string leftOut(std::size_t count) {
    return count == 0 ? "" : fmt::format("{} more did not fit here; the page and the log list all. ", count);
  }

  std::string finish(std::string_view closing) {
    if (!closing.empty())
      text_ += fmt::format("{}{}\n", text_.ends_with("\n\n") ? "" : "\n", trimmed(closing));
    return std::move(text_);
  }

  std::string headline(std::ptrdiff_t overBudget) const {
    std::vector<std::pair<std::string_view, std::size_t>> counts;
    bool passes = true;
    for (const DiffResult* result : listed_) {
      const Verdict verdict = result->comparison.verdict;
      if (verdict <= Verdict::Close) continue;
      const std::string title = titleOf(*result);
      const std::string_view word =
          title == "Broken" ? "broken" : (title == "Renamed" ? "renamed" : result->label());
      const auto known = std::ranges::find(counts, word, [](const auto& count) { return count.first; });
      ++(known == counts.end() ? counts.emplace_back(word, 0) : *known).second;
      passes &= options_.allowed.passes(*result) &&
                (result->twin.empty() || options_.allowed.verdicts.has(Verdict::Removed));
    }
    std::string words;
    for (const auto& [word, count] : counts)
      words += fmt::format("{}{} {}", words.empty() ? "" : ", ", count, word);
    if (words.empty())
      return diff_.partlyCompared.empty() ? "no effect has changed" : "no change in what is compared";
    if (overBudget > 0) words += fmt::format("; {} over budget", overBudget);
    return passes ? words + " (accepted)" : words;
  }

  std::string nameOf(const DiffResult& result) const {
    return codeSpan(gate::Asset::withPart(options_.inRepository(result.files.path()), result.part), 200);
  }

  std::string pictureOf(const DiffResult& result) const {
    const auto index = static_cast<std::size_t>(&result - diff_.results.data());
    if (index >= options_.animations.size() || options_.animations[index].empty()) return {};
    return fmt::format("\n\n  ![How it plays]({})", options_.animations[index]);
  }

  std::string firstLine(const DiffResult& result) const {
    return fmt::format("- **{}** · {}{}", titleOf(result), nameOf(result),
                       editsInMarkdown(result.comparison));
  }

  std::string item(const DiffResult& result, const std::string& cost) const {
    std::string sight = markdownText(capitalised(gate::sightInWords(result)), 600);
    if (!sight.empty()) sight += cost.empty() ? "." : ". ";
    const std::string second = sight + cost;
    return fmt::format("{}{}{}{}\n\n", firstLine(result), second.empty() ? "" : "\\\n  ", second,
                       pictureOf(result));
  }

  const gate::Diff& diff_;
  const CommentOptions& options_;
  std::size_t room_;
  std::vector<const DiffResult*> listed_;
  /// Edited, and identical.
  std::vector<std::string> harmless_;
  std::size_t same_ = 0;
  std::size_t untouched_ = 0;
  std::string text_;
};

}  // namespace

std::vector<std::size_t> listedInComment(const gate::Diff& diff) {
  std::vector<std::size_t> listed;
  for (std::size_t i = 0; i < diff.results.size(); ++i) {
    const DiffResult& result = diff.results[i];
    const Verdict verdict = result.comparison.verdict;
    if (verdict != Verdict::Identical && result.breakage != gate::Breakage::Untouched &&
        (verdict != Verdict::Removed || result.twin.empty()))
      listed.push_back(i);
  }
  if (isPort(diff)) return listed;
  std::ranges::stable_sort(listed, std::greater(), [&](std::size_t i) {
    const gate::Comparison& comparison = diff.results[i].comparison;
    const bool counts =
        comparison.verdict == Verdict::Changed && diff.results[i].breakage == gate::Breakage::None;
    return std::tuple(counts, counts && hasErrors(comparison.findings), counts ? comparison.prominence() : 0);
  });
  return listed;
}

std::string diffAsComment(const gate::Diff& diff, const CommentOptions& options) {
  CommentWriter writer(diff, options);
  return isPort(diff) ? writer.port() : writer.changes();
}

}  // namespace fx::report
