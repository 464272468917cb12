#!/bin/sh
# Runs the collector beside this file. Claude Code brings no Node, and version managers move theirs,
# so this tries the Node that installed it, then PATH, then the usual places.
case $0 in *[/\\]*) bin=${0%[/\\]*} ;; *) bin=. ;; esac
# The status line sources this file, and so has to say where it is.
bin=${hookscope_bin:-$bin}
[ -r "$bin/installed.sh" ] && . "$bin/installed.sh"

flags= program=collector
if [ "$1" = uploader ] || [ "$1" = follow ]; then
  # The options of a project's shell, such as a debugger, are not meant for these.
  unset NODE_OPTIONS
  # They live beside the editor all day, so they trade peak speed for memory.
  flags='--max-semi-space-size=1 --optimize-for-size --no-opt'
  export MALLOC_ARENA_MAX=1
elif [ "$1" = status-line ]; then
  # It makes no request, and loading certificates would take longer than all its work.
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  program=status-line
fi

[ -x "$installed_node" ] && exec "$installed_node" $flags "$bin/$program.cjs" "$@"
for node in "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node "$HOME/.volta/bin/node" \
  "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node "$HOME"/.local/share/fnm/node-versions/*/installation/bin/node \
  "$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node '/c/Program Files/nodejs/node' \
  "$HOME"/.local/share/mise/installs/node/*/bin/node "$HOME"/.asdf/installs/nodejs/*/bin/node; do
  case $("$node" --version 2>/dev/null) in
    v20.[0-9].* | v20.1[0-1].*) ;;
    v[2-9][0-9].*) exec "$node" $flags "$bin/$program.cjs" "$@" ;;
  esac
done

if [ "$1" = uploader ]; then
  # Hooks try again in a minute. Until an uploader runs, the spool's default cap of 4 GiB is kept here.
  spool=$HOOKSCOPE_HOME/spool
  size_kib=$(du -sk "$spool" | cut -f 1)
  [ "$size_kib" -lt 4194304 ] || true >"$spool/full"
  echo no-node >"$spool/uploader.starting"
fi
echo 'Hookscope needs Node 20.19 or later and found none. Install Node, then run `hookscope install` again.' >&2
exit 127
