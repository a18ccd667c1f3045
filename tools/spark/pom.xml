<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hqlbook</groupId>
    <artifactId>hql-book-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hql-spark</artifactId>
  <description>The hql-spark command, which runs HQL's pipelines on Apache Spark.</description>

  <properties>
    <!-- What bin/hql-spark runs. It also serves as a SPARK_HOME, for the tests' cluster. -->
    <lib>${project.basedir}/target/lib</lib>
  </properties>

  <dependencies>
    <!-- First, so that Hadoop's classes come before the stand-ins for them in parquet-floor. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.1.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-conformance</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-parquet</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-reference</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <!-- The one jar for spark-submit. Spark puts its own libraries first on the class path,
               so ours of the same names are moved aside. -->
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <outputFile>${project.build.directory}/hql-spark.jar</outputFile>
              <artifactSet>
                <excludes>
                  <!-- Native code cannot be moved, so Spark's copies serve. -->
                  <exclude>com.github.luben:zstd-jni</exclude>
                  <exclude>org.xerial.snappy:snappy-java</exclude>
                  <exclude>org.slf4j:*</exclude>
                  <exclude>blue.strategic.parquet:parquet-floor</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.hqlbook.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.common</pattern>
                  <shadedPattern>dev.hqlbook.shaded.guava</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.airlift</pattern>
                  <shadedPattern>dev.hqlbook.shaded.airlift</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>dev.hqlbook.shaded.commons</shadedPattern>
                  <!-- Maven takes these for Spark's, and leaves them out of the jar. -->
                  <excludes>
                    <exclude>org.apache.commons.io.**</exclude>
                    <exclude>org.apache.commons.lang3.**</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>org.apache.parquet</pattern>
                  <shadedPattern>dev.hqlbook.shaded.parquet</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>shaded.parquet</pattern>
                  <shadedPattern>dev.hqlbook.shaded.parquetlibs</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml.engine</pattern>
                  <shadedPattern>dev.hqlbook.shaded.snakeyaml</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.hqlbook.spark.SparkMain</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- Old jars are deleted, not overwritten: a JVM may have them open. -->
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${lib}"/>
                <copy todir="${lib}/jars" flatten="true">
                  <restrict>
                    <union>
                      <path refid="maven.compile.classpath"/>
                      <path refid="maven.runtime.classpath"/>
                    </union>
                    <name name="*.jar"/>
                    <not>
                      <name regex="(^|[/\\])(hql|parquet|jimfs)-[^/\\]*$"/>
                    </not>
                  </restrict>
                </copy>
                <move file="${project.build.directory}/hql-spark.jar" todir="${lib}"/>
                <touch file="${lib}/stamp" datetime="${maven.build.timestamp}" pattern="${maven.build.timestamp.format}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>@${project.basedir}/spark.options</argLine>
          <!-- One Spark context already takes every core. -->
          <forkCount>1</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
