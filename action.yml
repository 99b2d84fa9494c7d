name: fxgate
description: Checks a game's particle effects, scenes and shaders, and shows the findings in the pull request.

inputs:
  package:
    description: >-
      The file to install fxgate from, relative to the workspace: the npm .tgz (any runner with Node 20 or later), the
      static .tar.gz (Linux) or the .zip (Windows). Without it, the fxgate on PATH runs.
    default: ""
  working-directory:
    description: The game's folder, relative to the workspace.
    default: "."
  commands:
    description: >-
      fxgate's arguments, one run to a line. Quotes keep words together, and nothing is expanded. Every line runs, and
      the worst exit status counts. Leave it empty to only install fxgate and its problem matcher.
    default: |
      validate --show warning
      replay-hash --check --show warning

# Inputs reach the scripts only as variables, since an expression in `run` would become shell code. The scripts are
# found by GITHUB_ACTION_PATH, because in a container job github.action_path is a path of the host.
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/install.sh"

    - shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        GAME: ${{ inputs.working-directory }}
        COMMANDS: ${{ inputs.commands }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/run.sh"
