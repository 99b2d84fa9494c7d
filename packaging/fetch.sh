#!/usr/bin/env bash
# Unpacks each library of libraries.txt as FOLDER/LIBRARY, from this system's Debian mirror.
# usage: packaging/fetch.sh FOLDER
set -euo pipefail
table=$(realpath "$(dirname "$0")/libraries.txt")
folder=$(realpath -m "${1:?usage: packaging/fetch.sh FOLDER}")
! cmp -s "$table" "$folder/libraries.txt" || exit 0

# Lists of our own, so that the system's stay as they are and no root is needed.
work=$folder/apt
rm -rf "$work"
mkdir -p "$work"/{lists/partial,cache}
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' | sed -n 's/^bookworm //p' | sed -n 1p)
[[ -n $mirror ]] || { echo "The packages are built on Debian 12, but apt knows no mirror of it." >&2; exit 1; }
printf '%s %s bookworm main\n' deb "$mirror" deb-src "$mirror" >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists"
  -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update

cd "$work"
while read -r library file checksum _; do
  package=${file%%_*}
  if [[ $file == *.deb ]]; then
    "${apt[@]}" download "$package"
  else
    "${apt[@]}" source --only-source --download-only "$package" >/dev/null
  fi
  sha256sum --check --quiet <<<"$checksum  $file" ||
    { echo "Debian's $package is not the one that $table pins." >&2; exit 1; }
  rm -rf "${folder:?}/$library"
  if [[ $file == *.deb ]]; then
    dpkg-deb --extract "$file" "$folder/$library"
  else
    # apt has checked these files against the archive's signature.
    dpkg-source -q --no-check --no-copy --extract "$package"_*.dsc "$folder/$library" >/dev/null
  fi
done < <(grep -v '^#' "$table")
cd "$folder"
rm -rf "$work"
cp "$table" libraries.txt
