# Elasticsearch and OpenSearch, from the zips that their makers publish for integration tests.

# OpenSearch 2 needs the security manager, which Java 25 no longer has.
if [ ! -x search-jdk/bin/javac ]; then
  compgen -G '/usr/lib/jvm/java-17-openjdk-*/bin/javac' >/dev/null || install_debian openjdk-17-jdk-headless
  ln -sfn "$(compgen -G '/usr/lib/jvm/java-17-openjdk-*' | head -n 1)" search-jdk
fi

unpack_search_engine() {
  [ ! -d "$1/lib" ] || return 0
  local downloads
  downloads=$(mktemp -d)
  mvn -B -q -ntp dependency:copy -DoutputDirectory="$downloads" -Dartifact="org.$1.distribution.integ-test-zip:$1:$2:zip"
  (cd "$downloads" && "$TOOLS/search-jdk/bin/jar" xf ./*.zip)
  # They refuse to run as root, so another user must be able to read them.
  chmod -R a+rX "$downloads/$1-$2"
  chmod a+x "$downloads/$1-$2"/bin/*
  mv "$downloads/$1-$2" "$1"
  rm -r "$downloads"
}
unpack_search_engine elasticsearch 8.19.21
unpack_search_engine opensearch 2.19.6

if [ ! -f elasticsearch/plugins/analysis-names/plugin-descriptor.properties ]; then
  classes=$(mktemp -d)
  search-jdk/bin/javac -proc:none -nowarn -cp 'elasticsearch/lib/*' -d "$classes" "$here/programs/elasticsearch/AnalysisNames.java"
  mkdir -p elasticsearch/plugins/analysis-names
  search-jdk/bin/jar cf elasticsearch/plugins/analysis-names/analysis-names.jar -C "$classes" .
  rm -r "$classes"
  printf '%s\n' name=analysis-names description=For-tests version=1 classname=analysisnames.AnalysisNames \
    java.version=17 elasticsearch.version=8.19.21 >elasticsearch/plugins/analysis-names/plugin-descriptor.properties
  chmod -R a+rX elasticsearch/plugins
fi
