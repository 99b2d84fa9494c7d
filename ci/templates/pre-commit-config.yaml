# Copy to .pre-commit-config.yaml, put fxgate on PATH, and run `pre-commit install`.
# The hooks check the whole project, so they also see what a changed texture or a deleted file does to an effect.
repos:
  - repo: local
    hooks:
      - id: fxgate-validate-project
        name: fxgate validate (project)
        entry: fxgate validate --allow-empty --show warning
        language: system
        always_run: true
        pass_filenames: false

      - id: fxgate-replay-hash-project
        name: fxgate replay-hash --check (project)
        entry: fxgate replay-hash --check --allow-empty
        language: system
        always_run: true
        pass_filenames: false
