# shellcheck shell=bash
# Completes vkdyno-cli's commands, flags and values.

# Keys are a command with one of its flags, or with "flags" or "arguments". Values are a kind, then words to offer.
declare -gA _vkdyno_cli_table=(
    # @TABLE@
)

# usage: _vkdyno_cli_offer KEY TYPED
_vkdyno_cli_offer() {
    local entry=${_vkdyno_cli_table[$1]-} typed=$2 listed=
    case ${entry%% *} in
    files | named-files) mapfile -t COMPREPLY < <(compgen -f -- "$typed") ;;
    folders) mapfile -t COMPREPLY < <(compgen -d -- "$typed") ;;
    list) listed=${typed%"${typed##*,}"} ;;
    esac
    [ ${#COMPREPLY[@]} = 0 ] || compopt -o filenames 2>/dev/null
    mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -P "$listed" -W "${entry#* }" -- "${typed#"$listed"}")
}

_vkdyno_cli() {
    local words=(vkdyno-cli) piece last=
    # Bash splits a word at each "=".
    for piece in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ $piece == = || $last == = ]]; then
            words[-1]+=$piece
        else
            words+=("$piece")
        fi
        last=$piece
    done
    local command=${words[${#words[@]} > 2]} flag=${words[-2]} word=${words[-1]}
    if [[ $word == --*=* ]]; then
        flag=${word%%=*}
        word=${word#*=}
    fi
    local takes=${_vkdyno_cli_table[$command $flag]-}
    COMPREPLY=()
    if [[ $flag == -* && $takes ]]; then
        [[ $takes == named-files* && $word != *=* ]] || _vkdyno_cli_offer "$command $flag" "$2"
    elif [[ $word == -* || -z ${_vkdyno_cli_table[$command arguments]-} ]]; then
        _vkdyno_cli_offer "$command flags" "$2"
    else
        _vkdyno_cli_offer "$command arguments" "$2"
    fi
}

complete -F _vkdyno_cli vkdyno-cli
