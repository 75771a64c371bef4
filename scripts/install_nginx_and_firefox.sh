#!/bin/sh
# Give the tests Debian's nginx and Firefox. Without them those tests skip, or fail in CI.
set -eu

missing=""
command -v nginx >/dev/null || [ -x /usr/sbin/nginx ] || missing="$missing nginx"
command -v openssl >/dev/null || missing="$missing openssl"
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing="$missing firefox-esr"

if [ -z "$missing" ]; then
    exit 0
elif [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
else
    echo "Some tests will be skipped. To run them, install:$missing" >&2
fi
