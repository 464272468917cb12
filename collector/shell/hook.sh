# Hookscope's hook: saves one Claude Code event for the uploader. It prints nothing and always exits 0.
# The registered command sets hookscope_home, hookscope_bin and hookscope_via, then sources this file.
# While the uploader runs, `cat` is the only process started.
exec >/dev/null 2>&1
set +eu
trap '' XFSZ
umask 077
# The plugin serves every system, so it may name no home. Node goes by USERPROFILE, and Git Bash's HOME can be elsewhere.
case $OSTYPE in msys* | cygwin*) user_home=$USERPROFILE ;; *) user_home=$HOME ;; esac
hookscope_home=${hookscope_home:-$user_home/.hookscope}
spool=$hookscope_home/spool

# With noclobber, creating a file claims its name, so a reused pid cannot overwrite a waiting event.
set -C
claim_event_file() {
  n=0 failures=0
  until event=$spool/inbox/$$-$n.$hookscope_via && true >"$event"; do
    if [ -e "$event" ]; then
      n=$((n + 1))
    else
      failures=$((failures + 1))
      [ $failures -lt 3 ] && mkdir -p "$spool/inbox" || return
    fi
  done
}

# A killed process answers `kill -0` until it is reaped, which a container may never do.
is_alive() {
  kill -0 "$1" || return
  [ -e "/proc/$1/cwd" ] || ! read -r _ _ state _ <"/proc/$1/stat" || [ "$state" != Z ]
}

# The uploader keeps its lease dated a few seconds ahead, so a reused pid passes for it no longer than that.
# The pid is left out where this shell could not check it.
uploader_runs() {
  [ "$spool/uploader.lease" -nt "$event" ] || return
  read -r pid <"$spool/uploader.lease"
  [ -z "$pid" ] || is_alive "$pid"
}

# The lease is read once the file exists, and the uploader looks again after giving up its lease: one sees the other.
if [ ! -e "$spool/full" ] && claim_event_file; then
  uploader_runs && running=yes || running=
  cat >>"$event"
else
  event=$spool/dropped
  echo >>"$event"
  uploader_runs && running=yes || running=
  cat
fi
[ -z "$running" ] || exit 0

# Most hooks have ended by now, and so the shell does not parse the rest.
claim=$spool/uploader.starting

# A date in the future means that the clock was put back. `-mmin -0` cannot tell: in BSD's find it matches this second too.
is_under_a_minute_old() {
  [ -n "$(find "$1" -mmin -1)" ] || return
  echo >|"$spool/clock"
  [ ! "$1" -nt "$spool/clock" ]
}

# Of a burst of hooks, only the first starts Node. A claim lasts while its launcher lives, for a minute at most.
# It is empty for a moment whenever it is written.
claim_start() {
  if ! true >"$claim"; then
    read -r pid <"$claim"
    if [ -z "$pid" ] || [ "$pid" = no-node ] || is_alive "$pid"; then
      ! is_under_a_minute_old "$claim" || return
    fi
  fi
  echo $$ >|"$claim"
  true
}

# A session or process group of its own lets the uploader outlive Claude Code.
# macOS has no setsid, and its nohup can refuse to run anything under tmux or SSH.
start_uploader() {
  export HOOKSCOPE_HOME="$hookscope_home"
  if command -v setsid; then detach=setsid; else detach= && trap '' HUP && set -m; fi
  cd /
  $detach sh "$hookscope_bin/hookscope" uploader </dev/null &
  echo $! >|"$claim"
}

claim_start && start_uploader
exit 0
