# Copy into .gitlab-ci.yml, or include it from there, and set GAME to the folder of the game.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
# Effects are held to their committed baselines. The label update-baselines has the next pipeline record those anew, and
# push them. That needs an access token with the scope `api` and the role Developer in the variable FXGATE_TOKEN,
# masked but not protected.
.fxgate:
  image: debian:12
  variables:
    GAME: "."
    FXGATE_PACKAGE: tools/fxgate.tar.gz
    FXGATE_SOURCE: tools/fxgate
    GIT_SUBMODULE_STRATEGY: normal
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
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

# To split a large library, add `parallel: 4` to the next two jobs.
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

fxgate-update:
  extends: .fxgate
  stage: test
  rules:
    - if: $CI_MERGE_REQUEST_LABELS =~ /(^|,)update-baselines(,|$)/ && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID
  script:
    - |
      if ! type git-lfs curl jq >/dev/null 2>&1; then
        apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates curl git git-lfs jq
      fi
      curl --silent --show-error --fail --output /dev/null --header "PRIVATE-TOKEN: $FXGATE_TOKEN" --request PUT \
        --data remove_labels=update-baselines "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID"
      git config --global --add safe.directory "$CI_PROJECT_DIR"
      # A pipeline of merged results runs on a commit that is not the branch's.
      git checkout --quiet "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
      # A file that cannot be played must not hold the others back. fxgate-baselines reports it.
      (cd "./$GAME" && fxgate replay-hash --update --prune) || [ $? = 1 ]
      git add --all -- '*.baseline'
      if ! git diff --cached --quiet; then
        git -c user.name=fxgate -c user.email= commit --quiet -m "Update the baselines of the effects"
        git push --quiet "${CI_PROJECT_URL/:\/\//://fxgate:$FXGATE_TOKEN@}.git" "HEAD:refs/heads/$CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"
      fi
