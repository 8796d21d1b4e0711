# nginx, the load balancer in front of two replicas.
[ -x debian/usr/sbin/nginx ] || unpack_debian nginx
