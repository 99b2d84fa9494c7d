# pre-commit cannot build C++, so these hooks call the fxgate on PATH.
- id: fxgate-validate
  name: fxgate validate
  description: Checks the staged effects, scenes and shaders.
  entry: fxgate validate --allow-empty --show warning
  args: [--]
  language: system
  files: (?i)\.(plist|pex|json|xml|prefab|scene|fire|effect|mtl)$
  require_serial: true

- id: fxgate-replay-hash
  name: fxgate replay-hash --check
  description: Compares the staged effects and scenes with their baselines.
  entry: fxgate replay-hash --check --allow-empty
  args: [--]
  language: system
  files: (?i)\.(plist|pex|json|xml|prefab|scene|fire)$
  require_serial: true
