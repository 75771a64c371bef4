#!/bin/sh
# Give the browser tests a Chromium. Its headless shell opens a page in half the time, so that
# comes first: Debian's, else any Chromium on the PATH, else Playwright's own.
set -eu

if command -v chromium-headless-shell >/dev/null; then
    exit 0
elif [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell fonts-liberation
elif ! command -v chromium >/dev/null && ! command -v chromium-browser >/dev/null; then
    playwright install --with-deps --only-shell chromium
fi
