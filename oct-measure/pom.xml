<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.octgrader</groupId>
    <artifactId>octgrader-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oct-measure</artifactId>
  <description>Boundaries, thickness, drusen and lesion areas, en-face maps, and change between visits.</description>

  <dependencies>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-opencv</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
