# The PostgreSQL server.
if ! compgen -G 'debian/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  install_debian libpq5 libxml2 libldap-common
  unpack_debian "$(apt-cache depends postgresql | awk '/Depends: postgresql-[0-9]/ { print $2; exit }')"
fi
