# pre-commit cannot build C++, so these hooks call the fxgate on PATH.

# The whole project. They run on every commit, because pre-commit tells a hook of no deleted file, and because a
# texture or a scene's frame times may have any name.
- id: fxgate-validate-project
  name: fxgate validate (project)
  description: Checks every effect, scene and shader, with the textures, chunks, code and settings around them.
  entry: fxgate validate --allow-empty --show warning
  language: system
  always_run: true
  pass_filenames: false

- id: fxgate-replay-hash-project
  name: fxgate replay-hash --check (project)
  description: Compares every effect, scene, shader and frame dump with its baseline, and finds orphaned baselines.
  entry: fxgate replay-hash --check --allow-empty
  language: system
  always_run: true
  pass_filenames: false

# The staged files alone. tests/external/ci/test_hooks.py holds the endings to the tables in lib/.
- id: fxgate-validate
  name: fxgate validate
  description: Checks the staged effects, scenes, shaders, materials and frame dumps, and the loads in code and layouts.
  entry: fxgate validate --allow-empty --show warning
  args: [--]
  language: system
  files: |
    (?ix)\.(
      plist|pex|json|xml|csv|tsv|prefab|scene|fire|effect|mtl|
      cpp|cc|cxx|h|hh|hpp|inl|m|mm|lua|js|mjs|cjs|ts|csb|csd|exportjson|anim
    )$
  require_serial: true

- id: fxgate-replay-hash
  name: fxgate replay-hash --check
  description: Compares the staged effects, scenes, shaders and frame dumps with their baselines.
  entry: fxgate replay-hash --check --allow-empty
  args: [--]
  language: system
  files: (?i)\.(plist|pex|json|xml|csv|tsv|prefab|scene|fire|effect)$
  require_serial: true
