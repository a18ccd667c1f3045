<?xml version="1.0" encoding="UTF-8"?>
<!-- Fetches Spark SQL, which the benchmark races and the product does not need. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hqlbook</groupId>
  <artifactId>hql-spark-bench</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.1.4</version>
    </dependency>
  </dependencies>
</project>
