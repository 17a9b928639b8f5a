#!/bin/sh
# tauri-bundler lists the files of an .rpm but not their folders, which rpm would leave behind.
if [ "$1" = 0 ]; then
    find /usr/lib/dateline /usr/share/doc/dateline -type d -empty -delete 2>/dev/null || true
fi
