#!/bin/sh
# Games outside the checkout fetch the library from a git URL, by CMake's FetchContent and as a Go module.
# shellcheck source=ctest/package/project.sh
. "$(dirname "$0")/project.sh"
need git

# The repository is a snapshot of the working tree, so that what is not yet committed is tested too.
export GIT_ALLOW_PROTOCOL=file
url=file://$scratch/libnetcode.git
snapshot() { git --git-dir="$scratch/libnetcode.git" --work-tree="$source" -c user.name=test -c user.email=test@localhost "$@"; }
git init -q --bare "$scratch/libnetcode.git"
git -C "$source" ls-files -z --cached --others --exclude-standard | (cd "$source" && snapshot update-index --add --remove -z --stdin)
snapshot update-ref refs/tags/v0.2.0 "$(snapshot commit-tree -m Snapshot "$(snapshot write-tree)")"
snapshot update-ref HEAD v0.2.0

play FetchContent -DSOURCE="$url"

echo "-- go get"
module=$(cd "$source" && go mod download && go list -m)
# The module comes from the snapshot, into a cache of its own. Its dependencies come from the usual cache.
GOPROXY=file://$(go env GOMODCACHE)/cache/download
export GOPROXY GOMODCACHE="$scratch/modules" GOPRIVATE="$module" CGO_ENABLED=0
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.$url.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
mkdir "$scratch/go"
cp "$source/ctest/package/go/main.go" "$source/go.sum" "$scratch/go"
cd "$scratch/go"
go mod init game 2>/dev/null
go mod edit -require="$module@v0.2.0"
go run -mod=mod -trimpath .
