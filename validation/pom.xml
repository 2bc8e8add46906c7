<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.wireplan</groupId>
    <artifactId>wireplan</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>validation</artifactId>
  <description>Where predictions meet observations: validate, calibrate, diagnose and tune</description>

  <dependencies>
    <dependency>
      <groupId>org.wireplan</groupId>
      <artifactId>policies</artifactId>
    </dependency>
    <dependency>
      <groupId>org.wireplan</groupId>
      <artifactId>executor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
    </dependency>
  </dependencies>
</project>
