#include "gate/fix.h"

#include <algorithm>

#include "base/text_splicer.h"

namespace fx::gate {
namespace {

/// Without what a fix that keeps the look may change.
Effect playedPart(Effect effect) {
  for (Emitter& emitter : effect.emitters) emitter.look.texture.name.clear();
  return withoutExtras(std::move(effect));
}

}  // namespace

Edit applyFixes(const SourceText& source, const Findings& findings, const FixChoice& choice) {
  std::vector<const Fix*> fixes;
  for (const Finding& finding : findings) {
    if (!finding.fix || finding.path != source.path) continue;
    const bool named =
        std::find(choice.rules.begin(), choice.rules.end(), finding.rule) != choice.rules.end();
    if (named || (choice.keepingLook && finding.fix->keepsLook)) fixes.push_back(&*finding.fix);
  }
  std::stable_sort(fixes.begin(), fixes.end(),
                   [](const Fix* a, const Fix* b) { return a->span.offset < b->span.offset; });
  Edit edit;
  TextSplicer splicer(source.text);
  for (const Fix* fix : fixes) {
    if (source.at(fix->span) == fix->replacement || !splicer.replace(fix->span, fix->replacement)) continue;
    ++edit.count;
    edit.keepsLook &= fix->keepsLook;
  }
  edit.text = std::move(splicer).finish();
  return edit;
}

bool isSoundEdit(const project::Input& before, const project::Input& after, bool keepsLook) {
  if (after.kind != before.kind) return false;
  if (before.content.document.complete && !after.content.document.complete) return false;
  if (!before.content.effect) return true;
  if (!after.content.effect) return false;
  return !keepsLook || playedPart(*before.content.effect) == playedPart(*after.content.effect);
}

}  // namespace fx::gate
