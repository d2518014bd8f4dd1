#!/bin/sh
# Installed as /usr/local/bin/table-companion: the command, on the appliance's settings and games.
data=/var/lib/table-companion

needs_games=yes
for word; do
    case $word in
    --data | --data=* | score | listen | -h | --help) needs_games=no ;;
    esac
done
if [ $needs_games = yes ] && [ ! -w $data ]; then
    echo "The games in $data belong to the appliance. Try: sudo table-companion $*" >&2
    exit 1
fi

# Under sudo, the command itself becomes the owner of the settings and games that it is given.
exec /opt/table-companion/venv/bin/table-companion \
    --data $data --config /etc/table-companion/settings.toml "$@"
