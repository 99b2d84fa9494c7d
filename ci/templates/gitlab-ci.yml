# Copy into .gitlab-ci.yml, or include it from there, and set EFFECTS.
# It builds fxgate from a submodule at tools/fxgate, whose commit pins the version.
.fxgate:
  image: debian:12
  variables:
    EFFECTS: Resources
    FXGATE_SOURCE: tools/fxgate
    GIT_SUBMODULE_STRATEGY: normal
  cache:
    key: fxgate
    paths: [.fxgate-cache]
    when: always
  before_script:
    - CCACHE_DIR="$CI_PROJECT_DIR/.fxgate-cache" "$FXGATE_SOURCE/ci/setup.sh"
    - export PATH="$CI_PROJECT_DIR/$FXGATE_SOURCE/build:$PATH"

# To split a large library, add `parallel: 4` to both jobs.
fxgate-validate:
  extends: .fxgate
  stage: test
  script:
    - >
      fxgate validate "$EFFECTS" --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}" --show warning
      --report gitlab=reports/validate.json --report junit=reports/validate.xml
  artifacts:
    when: always
    reports:
      codequality: reports/validate.json
      junit: reports/validate.xml

fxgate-baselines:
  extends: .fxgate
  stage: test
  script:
    - >
      fxgate replay-hash --check "$EFFECTS" --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      --report gitlab=reports/baselines.json --report junit=reports/baselines.xml
  artifacts:
    when: always
    reports:
      codequality: reports/baselines.json
      junit: reports/baselines.xml
