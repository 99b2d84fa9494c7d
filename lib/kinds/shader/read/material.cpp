#include "kinds/shader/read/material.h"

#include "base/number.h"
#include "kinds/shader/read/render_state.h"

namespace fx::shader {
namespace {

/// What the material sets for the pass that `propertyIndex` names wins over the pass's own.
const Value* settingIn(const Material& material, Value creator::MaterialPass::*map, const Pass& pass,
                       std::string_view key) {
  const Value* setting = nullptr;
  if (const Value* lender = pass.node->find("propertyIndex"))
    setting = (material.pass(parseIndex(lender->text)).*map).find(key);
  if (setting == nullptr) setting = (material.pass(pass.index).*map).find(key);
  return setting != nullptr && setting->kind != Value::Kind::Null ? setting : nullptr;
}

}  // namespace

bool Material::draws(const Pass& pass) const {
  const Value* needed = pass.node->find("switch");
  return pass.technique == technique && (needed == nullptr || isOn(switchIn(pass, needed->text), false));
}

const Value* Material::switchIn(const Pass& pass, std::string_view key) const {
  return settingIn(*this, &creator::MaterialPass::switches, pass, key);
}

const Value* Material::valueIn(const Pass& pass, std::string_view key) const {
  return settingIn(*this, &creator::MaterialPass::values, pass, key);
}

std::string switchText(const Value& value) {
  return value.text == "true" ? "1" : value.text == "false" ? "0" : value.text;
}

}  // namespace fx::shader
