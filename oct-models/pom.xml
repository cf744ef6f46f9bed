<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.octgrader</groupId>
    <artifactId>octgrader-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oct-models</artifactId>
  <description>The embedded models. The weights are for research only.</description>

  <dependencies>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-inference</artifactId>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-io</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-io</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- Weights hardly shrink, and inflating them would slow every start. -->
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
