<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.signalbox</groupId>
    <artifactId>signalbox-plugins</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>signalbox-digest</artifactId>
  <description>Scheduled digests, their archive and delivery, and source health.</description>

  <properties>
    <plugin.id>digest</plugin.id>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.signalbox</groupId>
      <artifactId>signalbox-toolkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
    </dependency>
    <dependency>
      <!-- The PostgreSQL driver's annotations, which only the compiler reads. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.cronutils</groupId>
      <artifactId>cron-utils</artifactId>
      <version>9.2.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <configuration>
              <filters combine.children="append">
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <!-- A driver that DriverManager finds keeps the plugin's loader alive. -->
                    <exclude>META-INF/services/java.sql.Driver</exclude>
                    <!-- Platforms on which the launcher or the runtime does not run. -->
                    <exclude>org/sqlite/native/Windows/**</exclude>
                    <exclude>org/sqlite/native/FreeBSD/**</exclude>
                    <exclude>org/sqlite/native/*/x86/**</exclude>
                    <exclude>org/sqlite/native/*/arm*/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <!-- The PostgreSQL driver's Java 8 classes keep a thread after its last connection. -->
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
