<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>plugin</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1.0.0</version>

  <properties>
    <!-- Where Signalbox is installed. It brings the API, the testkit and a runtime for the tests. -->
    <signalbox.home>@HOME@</signalbox.home>
    <signalbox.repository>@REPOSITORY@</signalbox.repository>
    <signalbox.version>@API@</signalbox.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <repositories>
    <repository>
      <id>signalbox</id>
      <url>${signalbox.repository}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>dev.signalbox</groupId>
      <artifactId>signalbox-plugin-api</artifactId>
      <version>${signalbox.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.signalbox</groupId>
      <artifactId>signalbox-testkit</artifactId>
      <version>${signalbox.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
        <configuration>
          <jvm>${signalbox.home}/runtime/bin/java</jvm>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifestEntries>
              <Plugin-Id>${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>^${signalbox.version}</Plugin-Requires>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <!-- Makes the one jar to deploy, with any library that you add inside it. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/plugin/${project.artifactId}.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
