# Copy into .gitlab-ci.yml, or include it from there, and set GAME to the folder of the game; or run fxgate init.
# It builds fxgate from a submodule at tools/fxgate, whose commit pins the version.
.fxgate:
  image: debian:12
  variables:
    GAME: "."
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
    - cd "./$GAME"
    - >
      fxgate validate --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}" --show warning
      --report gitlab="$CI_PROJECT_DIR/reports/validate.json"
      --report junit="$CI_PROJECT_DIR/reports/validate.xml"
  artifacts:
    when: always
    reports:
      codequality: reports/validate.json
      junit: reports/validate.xml

fxgate-baselines:
  extends: .fxgate
  stage: test
  script:
    - cd "./$GAME"
    - >
      fxgate replay-hash --check --shard "${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}"
      --report gitlab="$CI_PROJECT_DIR/reports/baselines.json"
      --report junit="$CI_PROJECT_DIR/reports/baselines.xml"
  artifacts:
    when: always
    reports:
      codequality: reports/baselines.json
      junit: reports/baselines.xml
