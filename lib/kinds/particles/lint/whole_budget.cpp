// Holds the components of a prefab to its budget together. A component that is over a limit by itself has a
// finding of its own, so that limit is then put to the others.
#include "kinds/particles/lint/whole_budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "base/number.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "formats/creator/particle_component.h"
#include "gate/overrides.h"
#include "kinds/particles/placing.h"
#include "kinds/particles/whole_prefab.h"

namespace fx::particles {
namespace {

using measure::Cost;
using measure::ScreenSize;
using project::Budget;

struct BudgetLine {
  const Rule* rule;
  std::optional<double> (*limitIn)(const Budget&);
  double (*of)(const Cost&, ScreenSize);
  /// What the components do.
  std::string (*inWords)(const Cost&, ScreenSize, bool isInMetres);
  /// Whether the components differ enough to name the heaviest.
  bool ranks;
  std::string_view advice;
};

template <auto Limit>
std::optional<double> limitOf(const Budget& budget) {
  const auto& limit = budget.*Limit;
  return limit ? std::optional(static_cast<double>(*limit)) : std::nullopt;
}

template <auto Figure>
double figureOf(const Cost& cost, ScreenSize /*screen*/) {
  return static_cast<double>(cost.*Figure);
}

double screensOf(const Cost& cost, ScreenSize screen) {
  return cost.coveredArea / screen.width / screen.height;
}

constexpr std::array<BudgetLine, 4> kBudgetLines{{
    {&rules::kBudgetParticles, limitOf<&Budget::particles>, figureOf<&Cost::peakCount>,
     [](const Cost& cost, ScreenSize, bool) {
       return fmt::format("have {} particles alive on frame {}", cost.peakCount, cost.peakFrame);
     },
     true, "lower their rates, bursts or lives"},
    {&rules::kBudgetArea, limitOf<&Budget::screens>, screensOf,
     [](const Cost& cost, ScreenSize screen, bool isInMetres) {
       return fmt::format("cover {} screens of {} on frame {}", roughNumber(screensOf(cost, screen), 3),
                          screenInWords(screen, isInMetres), cost.coveredFrame);
     },
     true, "use smaller or fewer particles"},
    {&rules::kBudgetDrawCalls, limitOf<&Budget::drawCalls>, figureOf<&Cost::drawCalls>,
     [](const Cost& cost, ScreenSize, bool) { return "take " + counted(cost.drawCalls, "draw call"); }, false,
     "each component takes one, and its trail another, so merge or remove some"},
    {&rules::kBudgetTextureBytes, limitOf<&Budget::textureBytes>, figureOf<&Cost::textureBytes>,
     [](const Cost& cost, ScreenSize, bool) {
       return fmt::format("have {} of textures", roughBytes(cost.textureBytes));
     },
     true, "scale the textures down, or share them"},
}};

bool exceeds(const BudgetLine& line, const Cost& cost, const project::Allowance& allowance) {
  const std::optional<double> limit = line.limitIn(allowance.limits);
  return limit && line.of(cost, project::screenOf(allowance.profile)) > *limit;
}

std::string figureInWords(const BudgetLine& line, double figure) {
  if (line.rule == &rules::kBudgetTextureBytes) return roughBytes(static_cast<std::uint64_t>(figure));
  return line.rule == &rules::kBudgetArea ? roughNumber(figure, 3) : fmt::format("{:.0f}", figure);
}

class WholeBudget {
 public:
  WholeBudget(const gate::Asset& whole, std::vector<PlacedPart> parts, gate::LintResult& result)
      : whole_(whole),
        parts_(std::move(parts)),
        allowance_(whole.settings().allowanceFor(whole.file.inProject)),
        screen_(project::screenOf(allowance_.profile)),
        result_(result) {}

  /// Returns the finding that kept it from playing them, if any.
  std::optional<Finding> judge() {
    Choice all(parts_.size());
    std::iota(all.begin(), all.end(), 0);
    const OrFinding<Cost>& ofAll = costOf(all);
    if (!ofAll) return ofAll.error();
    for (const BudgetLine& line : kBudgetLines) {
      if (!exceeds(line, *ofAll, allowance_)) continue;
      for (std::size_t i = alone_.size(); i < parts_.size(); ++i) alone_.push_back(weighAlone(parts_[i]));
      Choice rest = all;
      std::erase_if(rest,
                    [&](std::size_t i) { return exceeds(line, alone_[i].atHome, alone_[i].allowance); });
      if (rest.empty()) continue;
      const OrFinding<Cost>& cost = costOf(rest);
      if (!cost) return cost.error();
      if (exceeds(line, *cost, allowance_)) report(line, *cost, rest);
    }
    return std::nullopt;
  }

 private:
  /// Places in `parts_`.
  using Choice = std::vector<std::size_t>;

  struct Alone {
    Cost here;
    /// As it is judged by itself, which for one of an instance is in that prefab.
    Cost atHome;
    project::Allowance allowance;
  };

  const OrFinding<Cost>& costOf(const Choice& choice) {
    if (const auto known = costs_.find(choice); known != costs_.end()) return known->second;
    std::vector<PlacedPart> chosen;
    for (const std::size_t i : choice) chosen.push_back(parts_[i]);
    return costs_.emplace(choice, costTogether(chosen, screen_, 1)).first->second;
  }

  /// One that cannot be played has a finding for that.
  static Cost costOrNothing(const PlacedPart& part, const project::Allowance& allowance) {
    const OrFinding<Cost> cost = costAlone(part, project::screenOf(allowance.profile), 1);
    return cost ? *cost : Cost();
  }

  Alone weighAlone(const PlacedPart& part) {
    const Cost here = costOrNothing(part, allowance_);
    const creator::Component& component = *part.asset.parsed->component;
    if (component.statedIn.empty()) return {here, here, allowance_};
    for (const gate::Asset& asset : componentsIn(component.statedIn)) {
      if (!asset.parsed->component || asset.parsed->component->node->fileId != component.node->fileId)
        continue;
      const project::Allowance allowance = asset.settings().allowanceFor(asset.file.inProject);
      Findings itsOwn;
      if (const std::optional<PlacedPart> original = placedPartOf(asset, itsOwn))
        return {here, costOrNothing(*original, allowance), allowance};
    }
    return {here};
  }

  /// Of a prefab that is checked too; else none.
  const std::vector<gate::Asset>& componentsIn(const std::string& uuid) {
    const auto [known, isNew] = prefabs_.try_emplace(uuid);
    if (!isNew) return known->second;
    const gate::Workspace& workspace = *whole_.workspace;
    const std::string path = workspace.assetIndex().find(whole_.file, uuid);
    if (path.empty()) return known->second;
    const project::InputFile file = workspace.fileAt(workspace.files().shown(path));
    if (!workspace.settings().selects(file.inProject)) return known->second;
    result_.uses.push_back(file);
    return known->second = gate::loadOverridden(workspace, file).assets;
  }

  std::string heaviestInWords(const BudgetLine& line, Choice choice) const {
    constexpr std::size_t kMostNamed = 3;
    const auto weightOf = [&](std::size_t i) { return line.of(alone_[i].here, screen_); };
    std::ranges::stable_sort(choice, std::greater(), weightOf);
    choice.resize(std::min(choice.size(), kMostNamed));
    std::vector<std::string> names;
    for (const std::size_t i : choice)
      names.push_back(fmt::format("{} ({})", parts_[i].asset.part, figureInWords(line, weightOf(i))));
    return fmt::format("; the heaviest {} {}", names.size() == 1 ? "is" : "are",
                       listed(std::vector<std::string_view>(names.begin(), names.end()), "and"));
  }

  void report(const BudgetLine& line, const Cost& cost, const Choice& choice) {
    const std::size_t others = parts_.size() - choice.size();
    const bool isInMetres =
        std::ranges::any_of(choice, [&](std::size_t i) { return parts_[i].placement.isInMetres; });
    const std::string who =
        others == 0 ? "together its components"
                    : fmt::format("even without the {} over it alone, its components",
                                  others == 1 ? "one that is" : fmt::format("{} that are", others));
    const std::string limit = figureInWords(line, line.limitIn(allowance_.limits).value_or(0));
    const bool isClose = figureInWords(line, line.of(cost, screen_)) == limit;
    Reporter(whole_.source(), result_.findings)
        .add(*line.rule, {}, "",
             fmt::format("{} {}, {}over the budget of {}{}", who, line.inWords(cost, screen_, isInMetres),
                         isClose ? "just " : "", limit, line.ranks ? heaviestInWords(line, choice) : ""),
             fmt::format("{}; if some never play together, save their nodes as inactive", line.advice));
  }

  const gate::Asset& whole_;
  std::vector<PlacedPart> parts_;
  project::Allowance allowance_;
  ScreenSize screen_;
  gate::LintResult& result_;
  std::map<Choice, OrFinding<Cost>> costs_;
  /// One for each part, once a limit is passed.
  std::vector<Alone> alone_;
  std::map<std::string, std::vector<gate::Asset>> prefabs_;
};

}  // namespace

std::optional<gate::LintResult> lintWhole(const gate::Asset& whole) {
  const std::vector<gate::Asset>& components = whole.whole->parts;
  if (components.size() == 1 && components.front().parsed->component->statedIn.empty()) return std::nullopt;
  // What is wrong with a component is said of that.
  Findings ofParts;
  std::vector<PlacedPart> parts = placedPartsOf(whole, ofParts);
  gate::LintResult result{.complete = parts.size() == components.size()};
  std::erase_if(ofParts, [](const Finding& finding) {
    return !finding.part.empty() || finding.severity < Severity::Error;
  });
  std::optional<Finding> obstacle;
  if (!parts.empty()) {
    obstacle = WholeBudget(whole, std::move(parts), result).judge();
  } else if (!ofParts.empty()) {
    obstacle = ofParts.front();
  }
  if (obstacle) result.findings.push_back(*obstacle);
  result.complete &= !obstacle;
  return result;
}

}  // namespace fx::particles
