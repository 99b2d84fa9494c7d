# Copy to lefthook.yml, and run `lefthook install`. It takes the project's npm package, or else the fxgate on PATH.
# It checks the whole project, so it also sees what a changed texture or a deleted file does to an effect.
pre-commit:
  jobs:
    - name: fxgate validate
      run: PATH=node_modules/.bin:$PATH fxgate validate --allow-empty --show warning
    - name: fxgate replay-hash
      run: PATH=node_modules/.bin:$PATH fxgate replay-hash --check --allow-empty
