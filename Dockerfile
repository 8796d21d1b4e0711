FROM maven:3-eclipse-temurin-25 AS build
COPY . /src
RUN mvn -B -q -f /src/pom.xml -DskipTests package

# The distribution brings its own Java runtime.
FROM ubuntu:24.04
COPY --from=build /src/dist/target/signalbox /opt/signalbox
RUN useradd --system --uid 10001 --create-home --home-dir /var/lib/signalbox signalbox
USER 10001
ENV HOME=/var/lib/signalbox SIGNALBOX_ADDR=0.0.0.0:8930
VOLUME /var/lib/signalbox
EXPOSE 8930
ENTRYPOINT ["/opt/signalbox/bin/signalbox"]
CMD ["serve"]
