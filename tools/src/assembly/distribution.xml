<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>bin</directory>
      <fileMode>0755</fileMode>
      <excludes>
        <!-- Spark is not in the archive. -->
        <exclude>hql-spark</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <outputDirectory/>
      <fileMode>0644</fileMode>
      <includes>
        <include>completions/**</include>
        <include>libexec/**</include>
      </includes>
      <excludes>
        <!-- Its absence tells the launchers that this is no checkout. -->
        <exclude>libexec/build.sh</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>target/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <includes>
        <include>*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../book</directory>
      <outputDirectory>book</outputDirectory>
      <useDefaultExcludes>false</useDefaultExcludes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
