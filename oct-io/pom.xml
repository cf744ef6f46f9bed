<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.octgrader</groupId>
    <artifactId>octgrader-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oct-io</artifactId>
  <description>Scan files, label tables and results, to and from core values.</description>

  <dependencies>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <!-- For ZIP: the JDK finds the entries of an archive only in a file on disk. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-tiff</artifactId>
      <version>3.15.0</version>
    </dependency>
    <!-- For lossless JPEG in DICOM. -->
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-jpeg</artifactId>
      <version>3.15.0</version>
      <scope>runtime</scope>
    </dependency>
    <!-- For JPEG 2000 of more than 8 bits. It is not under an open-source licence, and can be excluded; see NOTICE. -->
    <dependency>
      <groupId>com.github.jai-imageio</groupId>
      <artifactId>jai-imageio-jpeg2000</artifactId>
      <version>1.4.0</version>
      <scope>runtime</scope>
    </dependency>
    <!-- For its OpenJPEG; loaded when the first JPEG 2000 image is decoded. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>leptonica</artifactId>
      <version>1.87.0-${javacpp.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>leptonica</artifactId>
      <version>1.87.0-${javacpp.version}</version>
      <classifier>${natives.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${natives.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.octgrader</groupId>
      <artifactId>oct-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Other modules build vendor files for their tests and benchmarks with these writers. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>org/octgrader/io/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For ImageIoExtTest. Maven Central has ImageIO-ext only inside this jar. -->
    <profile>
      <id>slow</id>
      <dependencies>
        <dependency>
          <groupId>org.datasyslab</groupId>
          <artifactId>geotools-wrapper</artifactId>
          <version>1.8.1-33.1</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
