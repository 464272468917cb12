# Hookscope's status line: the output of the person's own command, with one segment at the end of its last line.
# The registered command sets hookscope_home and hookscope_own, then sources this file. It always exits 0, because
# Claude Code shows nothing of a command that fails. Their command inherits this shell, so it changes no setting.

# Each further process shows on a busy machine, so the shell reads the input itself and sources the launcher.
hookscope_input=
while IFS= read -r hookscope_line; do
  hookscope_input="$hookscope_input$hookscope_line
"
done
hookscope_input=$hookscope_input$hookscope_line

hookscope_launch() {
  hookscope_bin=$hookscope_home/bin
  . "$hookscope_bin/hookscope" 2>/dev/null <<INPUT
$hookscope_input
INPUT
}
hookscope_segment=$(hookscope_launch status-line)
hookscope_line=
[ -z "$hookscope_own" ] || hookscope_line=$(printf %s "$hookscope_input" | eval "$hookscope_own")

if [ -n "$hookscope_line" ] && [ -n "$hookscope_segment" ]; then
  case $hookscope_line in
    *[[:cntrl:]]*)
      # A carriage return would put the segment over their text, and a colour that was left on would tint it.
      hookscope_line=${hookscope_line%"$(printf '\r')"}
      case $hookscope_line in *"$(printf '\033')"*) hookscope_line=$hookscope_line$(printf '\033[0m') ;; esac
      ;;
  esac
  hookscope_line="$hookscope_line · "
fi
printf '%s\n' "$hookscope_line$hookscope_segment"
exit 0
