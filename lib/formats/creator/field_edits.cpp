#include "formats/creator/field_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/text_splicer.h"
#include "effect/json/printer.h"
#include "effect/json/text_edit.h"
#include "formats/creator/field_paths.h"

namespace fx::creator {
namespace {

/// `value` in the layout of `model`, which stands in `source`.
std::string spelledLike(const SourceText& source, const Value& model, const Value& value) {
  const std::string whole = json::respelled(source, model, value);
  return whole.substr(model.span.offset, whole.size() - (source.text.size() - model.span.length));
}

Value linkTo(std::size_t index) {
  Value link = Value::object();
  link.add("__id__", Value::integer(static_cast<std::int64_t>(index)));
  return link;
}

Value objectOfType(std::string_view type) {
  Value object = Value::object();
  object.add("__type__", Value::string(type));
  return object;
}

class FieldWriter {
 public:
  FieldWriter(const std::shared_ptr<const SourceText>& source, const Component& component)
      : source_(source), component_(component) {}

  std::string write(const Value& fields) && {
    for (const Value& field : fields.children) {
      const std::size_t known = pieces_.size();
      if (changesInPlace(component_.fields.find(field.key), field)) continue;
      pieces_.resize(known);
      inherited_.push_back({{field.key}, field});
    }
    return finish();
  }

  Result<std::string> write(std::span<const FieldValue> values) && {
    Graph graph(source_);
    for (const FieldValue& each : values) {
      const Value* owner = &component_.fields;
      for (const std::string& step : std::span(each.path).first(each.path.size() - 1))
        owner = owner->isArray() ? &owner->children[parseIndex(step)] : owner->find(step);
      if (isShared(graph, *owner, each.path.front())) {
        return Error{
            fmt::format("this part of {} is one object for several fields or components, which would all "
                        "change; edit it in Creator",
                        each.path.front())};
      }
      if (changesMember(*owner, each.path.back(), each.value)) continue;
      if (!component_.instance) {
        addMember(*owner, each.path.back(), each.value);
        continue;
      }
      for (std::string& step : inherited_.emplace_back(each).path) step = std::string(liveNameOf(step));
    }
    return finish();
  }

 private:
  std::string finish() {
    if (!inherited_.empty()) addOverrides();
    std::ranges::stable_sort(pieces_, {}, [](const Fix& piece) { return piece.span.offset; });
    // Two spellings of a field may stand for one override, and two fields for one object.
    const auto isRepeat = [](const Fix& one, const Fix& other) {
      return one.span.offset == other.span.offset && one.span.length > 0;
    };
    pieces_.erase(std::unique(pieces_.begin(), pieces_.end(), isRepeat), pieces_.end());
    TextSplicer splicer(source_->text);
    for (const Fix& piece : pieces_) splicer.replace(piece.span, piece.replacement);
    return std::move(splicer).finish();
  }

  /// Whether more than one link leads to an object of this file, or to one above it within the component. A
  /// renamed `field` has a link under each name, and what an override holds has one from a left-over copy.
  bool isShared(const Graph& graph, const Value& owner, std::string_view field) const {
    const auto isTop = [&](std::size_t index) {
      return graph.typeOf(index) == "CCPropertyOverrideInfo" ||
             graph.typeOf(index) == textAt(component_.fields, "__type__");
    };
    if (owner.span.offset == component_.span.offset || owner.span.length == 0) return false;
    std::size_t index = graph.indexAt(owner.span.offset);
    for (std::size_t depth = 0; depth < limits::kNesting && !isTop(index); ++depth) {
      std::vector<std::size_t> holders = graph.holdersOf(index);
      if (component_.instance) std::erase_if(holders, isTop);
      if (liveNameOf(field) != field)
        holders.erase(std::unique(holders.begin(), holders.end()), holders.end());
      if (holders.size() != 1) return !holders.empty();
      index = holders.front();
    }
    return false;
  }

  /// In each spelling that it is saved in.
  bool changesMember(const Value& owner, const std::string& name, const Value& value) {
    if (owner.isArray()) return changesInPlace(&owner.children[parseIndex(name)], value);
    bool changed = false;
    for (const Value& member : owner.children) {
      if (bareField(member.key) == bareField(name)) changed = changesInPlace(&member, value) || changed;
    }
    return changed;
  }

  /// After the object's first member, and laid out like that.
  void addMember(const Value& owner, std::string_view name, const Value& value) {
    const Value& first = owner.children.front();
    const std::string_view text = source_->text;
    const std::size_t open = owner.span.offset + 1;
    const std::size_t keyEnd = text.rfind('"', first.span.offset - 1) + 1;
    pieces_.push_back(
        {{first.span.end(), 0},
         fmt::format(",{}\"{}\"{}{}", text.substr(open, text.find('"', open) - open), name,
                     text.substr(keyEnd, first.span.offset - keyEnd), json::printCompact(value))});
  }

  /// False unless each value that differs is stated by an override of this file.
  bool changesInPlace(const Value* before, const Value& after) {
    if (before == nullptr) return false;
    if (json::meansTheSame(*before, after)) return true;
    if (before->isObject() && after.isObject()) {
      return std::ranges::all_of(after.children, [&](const Value& member) {
        return changesInPlace(before->find(member.key), member);
      });
    }
    if (before->span.offset == component_.span.offset || before->span.length == 0) return false;
    pieces_.push_back({before->span, spelledLike(*source_, *before, after)});
    return true;
  }

  /// Of two overrides the later counts, so these go last.
  void addOverrides() {
    Graph graph(source_);
    const Value& info = graph.follow(graph.object(component_.instance->node).find("_prefab"));
    const Value& instance = graph.follow(info.find("instance"));
    const Value& links = *instance.find("propertyOverrides");
    const Value& model = graph.follow(&links.children.back());
    const Value& last = graph.object(graph.size() - 1);
    const std::size_t gapStart = source_->text.rfind('}', last.span.offset) + 1;
    const std::string gap = source_->text.substr(gapStart, last.span.offset - gapStart);

    Value target = objectOfType("cc.TargetInfo");
    Value& ids = target.add("localID", Value::array());
    for (const std::string_view id : split(component_.instance->target, '\n')) ids.add(Value::string(id));
    std::string added = gap + spelledLike(*source_, model, target);
    Value allLinks = links;
    for (std::size_t i = 0; i < inherited_.size(); ++i) {
      Value entry = objectOfType("CCPropertyOverrideInfo");
      entry.add("targetInfo", linkTo(graph.size()));
      Value& path = entry.add("propertyPath", Value::array());
      for (const std::string& step : inherited_[i].path) path.add(Value::string(step));
      entry.add("value", inherited_[i].value);
      added += gap + spelledLike(*source_, model, entry);
      allLinks.add(linkTo(graph.size() + 1 + i));
    }
    // Only the new links are put in, since the list may hold an override that is changed in place.
    const std::string list = spelledLike(*source_, links, allLinks);
    const std::uint32_t listed = links.children.back().span.end();
    pieces_.push_back(
        {{listed, 0}, list.substr(listed - links.span.offset, list.size() - links.span.length)});
    pieces_.push_back({{last.span.end(), 0}, std::move(added)});
  }

  const std::shared_ptr<const SourceText>& source_;
  const Component& component_;
  std::vector<Fix> pieces_;
  std::vector<FieldValue> inherited_;
};

}  // namespace

std::string textWithFields(const std::shared_ptr<const SourceText>& source, const Component& component,
                           const Value& fields) {
  return component.instance ? FieldWriter(source, component).write(fields)
                            : json::respelled(*source, component.fields, fields);
}

Result<std::string> textWithValues(const std::shared_ptr<const SourceText>& source,
                                   const Component& component, std::span<const FieldValue> values) {
  return FieldWriter(source, component).write(values);
}

}  // namespace fx::creator
