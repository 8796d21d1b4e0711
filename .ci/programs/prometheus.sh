# Prometheus and promtool.
[ -x debian/usr/bin/promtool ] || unpack_debian prometheus
