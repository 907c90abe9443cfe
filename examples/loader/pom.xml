<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, on the installed library. Run it with: mvn -q compile exec:java -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>loader</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.mainClass>example.Loader</exec.mainClass>
    <exec.cleanupDaemonThreads>false</exec.cleanupDaemonThreads>
    <afterimage.version>0.1.0-SNAPSHOT</afterimage.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-warehouse</artifactId>
      <version>${afterimage.version}</version>
    </dependency>
    <dependency>
      <groupId>io.afterimage</groupId>
      <artifactId>afterimage-engine-duckdb</artifactId>
      <version>${afterimage.version}</version>
      <scope>runtime</scope>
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
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
      </plugin>
    </plugins>
  </build>
</project>
