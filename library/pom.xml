<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.afterimage</groupId>
    <artifactId>afterimage-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>afterimage-warehouse</artifactId>
  <description>The entry point of the library, and the model file</description>

  <dependencies>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-dso-standard</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-dso-write-optimized</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-dso-direct-update</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-infocube</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-query</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-dataflow</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-export</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-engine-duckdb</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-engine-derby</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-engine-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-test-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
