<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.afterimage</groupId>
    <artifactId>afterimage-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>afterimage-dataflow</artifactId>
  <description>Transfers: rules, runs and lineage</description>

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
      <artifactId>afterimage-infocube</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-matching</artifactId>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-extraction</artifactId>
    </dependency>
  </dependencies>
</project>
