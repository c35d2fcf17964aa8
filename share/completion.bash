# shellcheck shell=bash
# Completion for gridcast. Commands and options come from its own help, so they are never stale.

_gridcast() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --fisheye) choices="none cosine perpendicular calibrated" ;;
    --projection) choices="planar angular" ;;
    --face-names) choices="side view" ;;
    --quality) choices="low normal high lossless" ;;
    --png) choices="fast small" ;;
    --simd) choices="auto $("$1" --version | sed -n 's/,//g; s/^SIMD targets: //p')" ;;
    *)
      if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Subcommands/I,/^$/s/^  \([a-z]*\) .*/\1/p')"
      elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^ \{2,10\}\(-., *\)\?\(--[a-z-]*\).*/\2/p')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _gridcast gridcast
