# Makes the certificates of the TLS tests.
command -v openssl >/dev/null || install_debian openssl
