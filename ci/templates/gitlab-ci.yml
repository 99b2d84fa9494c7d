# Copy into .gitlab-ci.yml, or include it from there, and set GAME to the folder of the game; or run fxgate init.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
.fxgate:
  image: debian:12
  variables:
    GAME: "."
    FXGATE_PACKAGE: tools/fxgate.tar.gz
    FXGATE_SOURCE: tools/fxgate
    GIT_SUBMODULE_STRATEGY: normal
  cache:
    key: fxgate
    paths: [.fxgate-cache]
    when: always
  before_script:
    - |
      if [ -f "$FXGATE_PACKAGE" ]; then
        unpacked=$(mktemp -d)
        tar -xzf "$FXGATE_PACKAGE" -C "$unpacked" --strip-components 1
        export PATH="$unpacked/bin:$PATH"
      else
        CCACHE_DIR="$CI_PROJECT_DIR/.fxgate-cache" "$FXGATE_SOURCE/ci/setup.sh"
        export PATH="$CI_PROJECT_DIR/$FXGATE_SOURCE/build:$PATH"
      fi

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
