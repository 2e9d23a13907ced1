#!/bin/sh
# Puts WAR on a BBS's menu, as a door on standard input and output: see docs/bbs.md.
#
#     bbs-door.sh DROPFILE HOST [PORT]
#
# Beside this script are bbs_key, the BBS's private key, and known_hosts, the server's public one.

export LC_ALL=C # an alias is bytes
export TERM=ansi-bbs

# The BBS draws its menu as soon as the door ends.
leave_after_reading() {
    sleep 4 2>/dev/null
    exit 1
}

fail() {
    printf '\033[0m\033[?25h\r\n%s\r\n%s\r\n' "$1" "$2"
    leave_after_reading
}

broken() {
    fail "WAR is not set up right. Please tell the sysop:" "$1"
}

[ $# -ge 2 ] || broken "the door needs DROPFILE HOST [PORT]"
case ${1##*/} in
[Dd][Oo][Oo][Rr]32.[Ss][Yy][Ss]) number_line=5 alias_line=7 ;;
[Dd][Oo][Oo][Rr].[Ss][Yy][Ss]) number_line=26 alias_line=36 ;;
*) broken "the drop file must be DOOR32.SYS or DOOR.SYS" ;;
esac
[ -r "$1" ] || broken "the drop file cannot be read"

at=0 number='' alias=''
blank=$(printf ' \t\r\032') # with DOS's ends of a line and of a file
while read -r line || [ -n "$line" ]; do
    at=$((at + 1))
    [ $at -eq $number_line ] && number=${line%%["$blank"]*}
    [ $at -eq $alias_line ] && alias=${line%"${line##*[!"$blank"]}"}
done <"$1"
case $number in
'' | *[!0-9]*) broken "line $number_line of the drop file is no user number" ;;
esac

# All but letters and digits go as %XX, which means nothing to any shell, or to ssh.
rest=$(printf %.40s "$alias") escaped=''
while [ -n "$rest" ]; do
    char=${rest%"${rest#?}"} rest=${rest#?}
    case $char in
    [A-Za-z0-9]) escaped=$escaped$char ;;
    *) escaped=$escaped$(printf %%%02X $(($(printf %d "'$char") & 255))) ;;
    esac
done

case $0 in */*) cd "${0%/*}/" || broken "the door's folder cannot be entered" ;; esac
for file in bbs_key known_hosts; do
    [ -r $file ] || broken "$file cannot be read"
done

# In the background, so that a signal to this script alone still ends the call.
exec 3<&0
ssh -tt -e none -F /dev/null -i bbs_key -p "${3:-2222}" \
    -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes \
    -o StrictHostKeyChecking=yes -o UserKnownHostsFile=known_hosts \
    -o GlobalKnownHostsFile=/dev/null -o UpdateHostKeys=no \
    -o ConnectTimeout=10 -o ServerAliveInterval=15 -o LogLevel="${SSH_LOG:-QUIET}" \
    -l war -- "$2" door "$number" "$escaped" <&3 2>&1 &
trap 'kill $! 2>/dev/null; exit 1' HUP INT TERM
wait $!
case $? in
0) ;;
255)
    [ -n "$SSH_LOG" ] || printf '\033[0m\033[2J\033[H'
    fail "WAR cannot be reached just now." "Your games are kept: please try again later."
    ;;
*) leave_after_reading ;; # the server has said why
esac
