# Alertmanager. Debian's build will not start without its templates at their installed path.
[ -x debian/usr/bin/prometheus-alertmanager ] || unpack_debian prometheus-alertmanager
mkdir -p /usr/share/prometheus
[ -e /usr/share/prometheus/alertmanager/default.tmpl ] || cp -r debian/usr/share/prometheus/alertmanager /usr/share/prometheus/
