#!/bin/sh
# Installed as /usr/local/bin/table-companion: the command, on the appliance's settings and games.
data=/var/lib/table-companion

needs=owner
for word; do
    case $word in
    --data | --data=* | score | listen | -h | --help) needs=nothing && break ;;
    import | export) needs=games ;;
    esac
done
if [ $needs != nothing ] && [ ! -w $data ]; then
    echo "The games in $data belong to the appliance. Try: sudo table-companion $*" >&2
    exit 1
fi

set -- /opt/table-companion/venv/bin/table-companion \
    --data $data --config /etc/table-companion/settings.toml "$@"
# As root, doctor would miss the service's permission faults, and run would leave files that the
# service cannot open. Import and export change user by themselves.
if [ $needs = owner ] && [ "$(id -u)" = 0 ]; then
    export MESA_SHADER_CACHE_DISABLE=true # It would be made among the games.
    exec runuser --user "$(stat --format %U $data)" -- "$@"
fi
exec "$@"
