<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.signalbox</groupId>
    <artifactId>signalbox</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>signalbox-plugins</artifactId>
  <description>What the bundled plugins share. Each builds to one jar with its libraries inside.</description>

  <packaging>pom</packaging>

  <modules>
    <module>prometheus</module>
    <module>loki</module>
    <module>elasticsearch-dlq</module>
    <module>tempo</module>
    <module>alertmanager</module>
    <module>digest</module>
    <module>console</module>
    <module>investigate</module>
    <module>sample</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.signalbox</groupId>
      <artifactId>signalbox-plugin-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.signalbox</groupId>
      <artifactId>signalbox-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <outputFile>${project.build.directory}/plugin/${plugin.id}.jar</outputFile>
                <createDependencyReducedPom>false</createDependencyReducedPom>
                <filters>
                  <filter>
                    <artifact>*:*</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                      <exclude>META-INF/maven/**</exclude>
                      <exclude>**/module-info.class</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                    <manifestEntries>
                      <Plugin-Id>${plugin.id}</Plugin-Id>
                      <Plugin-Version>${project.version}</Plugin-Version>
                      <Plugin-Requires>^1.0.0</Plugin-Requires>
                    </manifestEntries>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
