# Copy into .gitlab-ci.yml, or include it from there, and set GAME to the folder of the game; or run fxgate init.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
# A merge request that changes an effect fails until it has the label LABEL. For a comment on it, put an access token
# with the scope `api` into the variable FXGATE_TOKEN, masked but not protected.
.fxgate:
  image: debian:12
  variables:
    GAME: "."
    FXGATE_PACKAGE: tools/fxgate.tar.gz
    FXGATE_SOURCE: tools/fxgate
    LABEL: effects-accepted
    GIT_SUBMODULE_STRATEGY: normal
    GIT_SUBMODULE_DEPTH: "0"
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

# To split a large library, add `parallel: 4` to this job.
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

fxgate-changes:
  extends: .fxgate
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      if ! type git-lfs curl jq >/dev/null 2>&1; then
        apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates curl git git-lfs jq
      fi
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
      git config --global --add safe.directory "$CI_PROJECT_DIR"
      git cat-file -e "$base" 2>/dev/null || git fetch --quiet --depth 1 origin "$base"
      approved=()
      case ",$CI_MERGE_REQUEST_LABELS," in *",$LABEL,"*) approved=(--approved) ;; esac
      reports=$CI_PROJECT_DIR/reports
      status=0
      (cd "./$GAME" && fxgate diff-frames --base "$base" --allow broken "${approved[@]}" \
        --report markdown="$reports/comment.md" --report junit="$reports/changes.xml" --html "$reports/changes.html" \
        --animations "$reports/animations" --animations-url "$CI_JOB_URL/artifacts/raw/reports/animations") || status=$?
    - |
      if [ -n "$FXGATE_TOKEN" ] && [ -f "$reports/comment.md" ]; then
        printf '\n[Download the page](%s) to play the changes side by side.' \
          "$CI_JOB_URL/artifacts/raw/reports/changes.html" >> "$reports/comment.md"
        if [ "$status" = 1 ] && ! grep -q '^## fxgate: .*broken' "$reports/comment.md"; then
          echo " To accept them, add the label \`$LABEL\` and run the pipeline again." >> "$reports/comment.md"
        fi
        notes=$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes
        ask() { curl --silent --show-error --fail --header "PRIVATE-TOKEN: $FXGATE_TOKEN" "$@"; }
        earlier=$(ask "$notes?per_page=100" | jq '[.[] | select(.body | startswith("## fxgate: "))][0].id // empty') || true
        if [ -n "$earlier" ]; then
          ask --output /dev/null --request PUT --data-urlencode "body@$reports/comment.md" "$notes/$earlier"
        elif ! grep -q '^## fxgate: no ' "$reports/comment.md"; then
          ask --output /dev/null --data-urlencode "body@$reports/comment.md" "$notes"
        fi || echo "The comment was refused. Its text is among the artifacts."
      elif [ -z "$FXGATE_TOKEN" ]; then
        echo "No comment is posted, since FXGATE_TOKEN is not set, or is protected."
      fi
      exit "$status"
  artifacts:
    when: always
    expose_as: Changed effects
    paths: [reports/]
    reports:
      junit: reports/changes.xml
