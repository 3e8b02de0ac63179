#!/bin/sh
# Adds this folder's Mootmap to your menu, and opens .mootmap files with it. --remove undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
launcher=$data/applications/mootmap.desktop
type=$data/mime/packages/mootmap.xml
icon=$data/icons/hicolor/scalable/apps/mootmap.svg
program=$HOME/.local/bin/mootmap

if [ "${1:-}" = --remove ]; then
  rm -f "$launcher" "$type" "$icon" "$program"
else
  mkdir -p "$(dirname "$launcher")" "$(dirname "$type")" "$(dirname "$icon")" "$(dirname "$program")"
  ln -sf "$here/mootmap" "$program"
  cp "$here/mootmap.xml" "$type"
  cp "$here/mootmap.svg" "$icon"
  cat >"$launcher" <<END
[Desktop Entry]
Type=Application
Name=Mootmap
Comment=Turn a comment thread into a tree of supports and attacks
Exec="$program" %f
Icon=mootmap
MimeType=application/x-mootmap;
Categories=Office;
END
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
