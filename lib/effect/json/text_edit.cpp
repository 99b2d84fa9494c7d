#include "effect/json/text_edit.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "base/number.h"
#include "effect/json/printer.h"

namespace fx::json {
namespace {

constexpr std::size_t kNoPartner = std::string_view::npos;

/// For each child of the new value, the place of the old child whose text it takes over, or `kNoPartner`.
using Partners = std::vector<std::size_t>;

bool hasChildren(const Value& value) {
  return !value.children.empty();
}

bool hasLineEnd(std::string_view text) {
  return text.find_first_of("\r\n") != std::string_view::npos;
}

bool hasKeysInOneOrder(const Value& one, const Value& other) {
  return std::equal(one.children.begin(), one.children.end(), other.children.begin(), other.children.end(),
                    [](const Value& a, const Value& b) { return a.key == b.key; });
}

/// Of members with one name, the last goes with the last, since that is the one that counts.
Partners partnersByKey(const Value& before, const Value& after) {
  Partners partners(after.children.size(), kNoPartner);
  if (hasKeysInOneOrder(before, after)) {
    std::iota(partners.begin(), partners.end(), std::size_t{0});
    return partners;
  }
  std::map<std::string_view, std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < before.children.size(); ++i) places[before.children[i].key].push_back(i);
  for (std::size_t i = partners.size(); i-- > 0;) {
    std::vector<std::size_t>& free = places[after.children[i].key];
    if (free.empty()) continue;
    partners[i] = free.back();
    free.pop_back();
  }
  return partners;
}

bool haveOneId(const Value& one, const Value& other) {
  const Value* id = one.find("id");
  const Value* otherId = other.find("id");
  return id != nullptr && otherId != nullptr && id->text == otherId->text;
}

/// Entries go together if they are equal, else if they have one id, and the rest in their order.
Partners partnersInList(const Value& before, const Value& after) {
  const std::vector<Value>& old = before.children;
  const std::vector<Value>& now = after.children;
  Partners partners(now.size(), kNoPartner);
  std::vector<bool> taken(old.size());
  const auto offer = [&](std::size_t i, std::size_t j, const auto& fits) {
    if (partners[j] != kNoPartner || taken[i] || !fits(old[i], now[j])) return;
    partners[j] = i;
    taken[i] = true;
  };
  // Most entries keep their distance from one end or the other, which spares them the search.
  const std::size_t shared = std::min(old.size(), now.size());
  for (std::size_t i = 0; i < shared; ++i) offer(i, i, meansTheSame);
  for (std::size_t i = 1; i <= shared; ++i) offer(old.size() - i, now.size() - i, meansTheSame);
  const auto search = [&](const auto& fits) {
    for (std::size_t j = 0; j < now.size(); ++j) {
      for (std::size_t i = 0; i < old.size() && partners[j] == kNoPartner; ++i) offer(i, j, fits);
    }
  };
  search([](const Value& one, const Value& other) { return hasChildren(one) && meansTheSame(one, other); });
  search(haveOneId);
  search([](const Value&, const Value&) { return true; });
  return partners;
}

/// The places of the new members in the order of the file. One that is added follows the one before it.
std::vector<std::size_t> inOrderOfFile(const Partners& partners) {
  std::vector<std::size_t> ranks(partners.size());
  for (std::size_t i = 0, rank = 0; i < partners.size(); ++i)
    ranks[i] = rank = partners[i] != kNoPartner ? partners[i] + 1 : rank;
  std::vector<std::size_t> order(partners.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return ranks[a] < ranks[b]; });
  return order;
}

class Respeller {
 public:
  Respeller(std::string_view text, const Value& before) : text_(text) {
    learnSpacing(before);
    if (sawNested_ && !sawOneLine_) layout_.width = 0;
    if (!sawKey_ && !sawLines_ && !(sawComma_ && layout_.afterItem.ends_with(' '))) layout_.afterKey = ":";
    if (!sawComma_ && !layout_.afterKey.ends_with(' ')) layout_.afterItem = ",";
  }

  std::string run(const Value& before, const Value& after) && {
    out_ = text_.substr(0, before.span.offset);
    append(before, after, hasLineEnd(between(0, before.span.end())));
    return std::move(out_.append(text_.substr(before.span.end())));
  }

 private:
  std::string_view between(std::size_t from, std::size_t to) const { return text_.substr(from, to - from); }

  static std::size_t startOf(const Value& parent, std::size_t child) {
    return (parent.isObject() ? parent.children[child].keySpan : parent.children[child].span).offset;
  }

  /// What stands before a child, back to its neighbour or the bracket.
  std::string_view gapBefore(const Value& parent, std::size_t child) const {
    return between(child == 0 ? parent.span.offset + 1 : parent.children[child - 1].span.end(),
                   startOf(parent, child));
  }

  std::string_view gapAtEnd(const Value& parent) const {
    return between(parent.children.back().span.end(), parent.span.end() - 1);
  }

  /// The first example of each habit counts.
  void learnSpacing(const Value& value, bool nested = false) {
    if (!hasChildren(value)) return;
    const std::string_view opening = gapBefore(value, 0);
    sawNested_ |= nested;
    sawOneLine_ |= !hasLineEnd(opening);
    if (hasLineEnd(opening) && !std::exchange(sawLines_, true)) {
      layout_.lineEnd = opening.find("\r\n") != kNoPartner ? "\r\n"
                        : opening.find('\n') != kNoPartner ? "\n"
                                                           : "\r";
      const std::string_view inner = marginOf(between(0, startOf(value, 0)));
      layout_.indent = inner.substr(std::min(inner.size(), marginOf(between(0, value.span.offset)).size()));
    }
    if (value.isObject() && !sawKey_) {
      const std::string_view colon = between(value.children[0].keySpan.end(), value.children[0].span.offset);
      sawKey_ = !hasLineEnd(colon);
      if (sawKey_) layout_.afterKey = colon;
    }
    if (value.children.size() > 1 && !sawComma_ && !hasLineEnd(gapBefore(value, 1))) {
      sawComma_ = true;
      layout_.afterItem = gapBefore(value, 1);
    }
    for (const Value& child : value.children) learnSpacing(child, true);
  }

  static std::string_view lastLineOf(std::string_view text) {
    return text.substr(text.find_last_of("\r\n") + 1);
  }

  static std::string_view marginOf(std::string_view text) {
    const std::string_view line = lastLineOf(text);
    return line.substr(0, line.find_first_not_of(" \t"));
  }

  void appendNew(const Value& value, bool mayBreak) {
    Layout layout = layout_;
    if (!mayBreak || !hasChildren(value)) {
      layout.width = std::string::npos;
      out_ += printWithin(value, layout, "", 0);
    } else {
      out_ += printWithin(value, layout, marginOf(out_), lastLineOf(out_).size());
    }
  }

  /// As a size does that becomes a curve. An entry with an id is more than one value, and keeps its layout.
  bool hasOutgrownItsLine(const Value& before, const Value& after, std::size_t start) const {
    const std::size_t length = out_.size() - start;
    return layout_.width > 0 && length > layout_.width && before.span.length <= layout_.width &&
           !hasLineEnd(std::string_view(out_).substr(start)) && after.find("id") == nullptr &&
           after.countValues() > before.countValues();
  }

  /// `mayBreak` tells whether its neighbours stand on lines of their own.
  void append(const Value& before, const Value& after, bool mayBreak) {
    if (before.kind == after.kind && hasChildren(before) && hasChildren(after)) {
      const std::size_t start = out_.size();
      appendChildren(before, after);
      if (!mayBreak || !hasOutgrownItsLine(before, after, start)) return;
      out_.resize(start);
      appendNew(after, mayBreak);
    } else if (meansTheSame(before, after)) {
      out_ += between(before.span.offset, before.span.end());
    } else {
      appendNew(after, mayBreak);
    }
  }

  /// Between two children. `previous` is the last old one that was written before them, and `next` the
  /// partner of the second.
  std::string separator(const Value& parent, std::size_t previous, std::size_t next) const {
    const std::size_t count = parent.children.size();
    if (count == 1) {
      const std::string_view opening = gapBefore(parent, 0);
      return hasLineEnd(opening) ? ',' + std::string(opening) : std::string(layout_.afterItem);
    }
    if (previous == kNoPartner) return std::string(gapBefore(parent, 1));
    std::string_view gap = gapBefore(parent, std::min(previous + 1, count - 1));
    // Where children between the two are gone, no line is joined to another.
    for (std::size_t i = previous + 2; next != kNoPartner && i <= next; ++i) {
      if (!hasLineEnd(gap)) gap = gapBefore(parent, i);
    }
    return std::string(gap);
  }

  void appendChildren(const Value& before, const Value& after) {
    const bool isObject = before.isObject();
    const Partners partners = isObject ? partnersByKey(before, after) : partnersInList(before, after);
    std::vector<std::size_t> order(partners.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (isObject) order = inOrderOfFile(partners);
    const bool keepsGaps = !isObject && order.size() == before.children.size();
    const bool mayBreak =
        hasLineEnd(gapBefore(before, 0)) || (before.children.size() > 1 && hasLineEnd(gapBefore(before, 1)));
    out_ += between(before.span.offset, startOf(before, 0));
    std::size_t previous = kNoPartner;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Value& child = after.children[order[i]];
      const std::size_t partner = partners[order[i]];
      if (i > 0) out_ += keepsGaps ? std::string(gapBefore(before, i)) : separator(before, previous, partner);
      if (partner != kNoPartner) {
        previous = partner;
        out_ += between(startOf(before, partner), before.children[partner].span.offset);
        append(before.children[partner], child, mayBreak);
      } else if (isObject) {
        out_.append(printCompact(Value::string(child.key))).append(layout_.afterKey);
        appendNew(child, mayBreak);
      } else if (const Value& neighbour = before.children[previous != kNoPartner ? previous : 0];
                 hasChildren(neighbour)) {
        append(neighbour, child, mayBreak);
      } else {
        appendNew(child, mayBreak);
      }
    }
    out_.append(gapAtEnd(before)) += isObject ? '}' : ']';
  }

  std::string_view text_;
  std::string out_;
  Layout layout_;
  bool sawLines_ = false;
  bool sawKey_ = false;
  bool sawComma_ = false;
  bool sawNested_ = false;
  bool sawOneLine_ = false;
};

}  // namespace

bool meansTheSame(const Value& one, const Value& other) {
  if (one.isNumber() && other.isNumber()) {
    if (one.text == other.text) return true;
    const auto whole = parseInteger(one.text);
    const auto otherWhole = parseInteger(other.text);
    if (whole && otherWhole) return whole == otherWhole;
    const auto number = parseDouble(one.text);
    return number && number == parseDouble(other.text);
  }
  if (one.kind != other.kind || one.text != other.text || one.children.size() != other.children.size())
    return false;
  if (!one.isObject())
    return std::equal(one.children.begin(), one.children.end(), other.children.begin(), other.children.end(),
                      meansTheSame);
  const Partners partners = partnersByKey(one, other);
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (partners[i] == kNoPartner || !meansTheSame(one.children[partners[i]], other.children[i]))
      return false;
  }
  return true;
}

std::string respelled(const SourceText& source, const Value& before, const Value& after) {
  return Respeller(source.text, before).run(before, after);
}

}  // namespace fx::json
