# Copy to .pre-commit-config.yaml, put fxgate on PATH, and run `pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: fxgate-validate
        name: fxgate validate
        entry: fxgate validate --allow-empty --show warning
        # Put --fix in front to mend files on commit.
        args: [--]
        language: system
        files: (?i)\.(plist|pex|json|xml|prefab|scene|fire|effect|mtl)$
        require_serial: true
