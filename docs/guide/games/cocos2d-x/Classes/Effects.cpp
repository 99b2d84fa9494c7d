#include "cocos2d.h"

using cocos2d::Node;
using cocos2d::ParticleSystemQuad;

void decorateMenu(Node* menu) {
  menu->addChild(ParticleSystemQuad::create("menu/snow.plist"));
  menu->addChild(ParticleSystemQuad::create("menu/sparks.plist"));
}

void decorateCave(Node* cave) {
  cave->addChild(ParticleSystemQuad::create("fx/torch.plist"));
  cave->addChild(ParticleSystemQuad::create("fx/portal.plist"));
}

void castSpell(Node* hero) {
  hero->addChild(ParticleSystemQuad::create("fx/commet.plist"));
}
