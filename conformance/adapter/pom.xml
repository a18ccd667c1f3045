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

  <artifactId>hql-conformance</artifactId>
  <description>The harness with the reference interpreter as its in-process engine.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-command</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.hqlbook</groupId>
      <artifactId>hql-harness</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-suite</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.pitest</groupId>
      <artifactId>pitest-command-line</artifactId>
      <version>1.30.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Runs the book in a JVM of its own under JaCoCo, so that no unit test adds to the count,
         and has verify check how much of the language it reaches. -Dtest turns this off. -->
    <profile>
      <id>book-coverage</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <properties>
        <jacoco.version>0.8.16</jacoco.version>
        <book.coverage>0.90</book.coverage>
        <book.execution>${project.build.directory}/book.exec</book.execution>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>${jacoco.version}</version>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>prepare-agent</goal>
                </goals>
                <configuration>
                  <propertyName>book.agent</propertyName>
                  <destFile>${book.execution}</destFile>
                  <includes>
                    <include>dev.hqlbook.*</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <configuration>
                  <excludes>
                    <exclude>**/*BookSuiteTest.java</exclude>
                    <exclude>**/*$*</exclude>
                  </excludes>
                </configuration>
              </execution>
              <execution>
                <id>book</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>**/*BookSuiteTest.java</include>
                  </includes>
                  <!-- How far a plan reads ahead, and so what it reaches, depends on the cores. -->
                  <argLine>@{book.agent} ${test.jvm} -XX:ActiveProcessorCount=2</argLine>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- JaCoCo's Maven goal checks only a module's own classes; its Ant task takes any. -->
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <dependencies>
              <dependency>
                <groupId>org.jacoco</groupId>
                <artifactId>org.jacoco.ant</artifactId>
                <version>${jacoco.version}</version>
              </dependency>
            </dependencies>
            <executions>
              <!-- Both JVMs of the book append to the file, so the last run's must go first. -->
              <execution>
                <id>jacoco-reset</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <delete file="${book.execution}"/>
                  </target>
                </configuration>
              </execution>
              <execution>
                <id>jacoco-check</id>
                <phase>verify</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <skip>${maven.test.skip}</skip>
                  <target unless="skipTests">
                    <!-- Unpacked, since a zipfileset opens its jar anew for each class. -->
                    <property name="book.classes" value="${project.build.directory}/book-classes"/>
                    <delete dir="${book.classes}"/>
                    <unzip src="${dev.hqlbook:hql-reference:jar}" dest="${book.classes}"/>
                    <unzip src="${dev.hqlbook:hql-parquet:jar}" dest="${book.classes}"/>
                    <unzip src="${dev.hqlbook:hql-xlsx:jar}" dest="${book.classes}"/>
                    <unzip src="${dev.hqlbook:hql-command:jar}" dest="${book.classes}"/>
                    <taskdef name="jacoco-report" classname="org.jacoco.ant.ReportTask"/>
                    <jacoco-report>
                      <executiondata>
                        <file file="${book.execution}"/>
                      </executiondata>
                      <structure name="The language, as the book exercises it">
                        <classfiles>
                          <fileset dir="${book.classes}">
                            <include name="dev/**/*.class"/>
                            <!-- What needs a real host or a terminal: book/contributing/strength.md. -->
                            <exclude name="dev/hqlbook/*.class"/>
                            <exclude name="dev/hqlbook/cli/"/>
                            <exclude name="dev/hqlbook/host/"/>
                            <exclude name="dev/hqlbook/runtime/"/>
                            <exclude name="dev/hqlbook/session/"/>
                            <exclude name="dev/hqlbook/io/fs/AccessRights.class"/>
                          </fileset>
                        </classfiles>
                        <sourcefiles encoding="UTF-8">
                          <fileset dir="${project.basedir}/../../reference/language/src/main/java"/>
                          <fileset dir="${project.basedir}/../../reference/parquet/src/main/java"/>
                          <fileset dir="${project.basedir}/../../reference/xlsx/src/main/java"/>
                          <fileset dir="${project.basedir}/../../reference/command/src/main/java"/>
                        </sourcefiles>
                      </structure>
                      <html destdir="${project.build.directory}/book-coverage"/>
                      <xml destfile="${project.build.directory}/book-coverage/jacoco.xml"/>
                      <check>
                        <rule element="BUNDLE">
                          <limit counter="CLASS" value="TOTALCOUNT" minimum="1"/>
                        </rule>
                        <rule element="PACKAGE">
                          <limit counter="LINE" value="COVEREDRATIO" minimum="${book.coverage}"/>
                        </rule>
                      </check>
                    </jacoco-report>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Runs PIT on the reference, with the book as the only tests: book/contributing/strength.md. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutation.seed>1</mutation.seed>
        <mutation.sample>1000</mutation.sample>
        <mutation.classes>dev.hqlbook.*</mutation.classes>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>mutation</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <java classname="dev.hqlbook.conformance.mutation.MutationMain"
                          classpathref="maven.test.classpath" dir="${project.basedir}"
                          fork="true" failonerror="true">
                      <sysproperty key="mutation.seed" value="${mutation.seed}"/>
                      <sysproperty key="mutation.sample" value="${mutation.sample}"/>
                      <arg value="--mutableCodePaths=${dev.hqlbook:hql-reference:jar},${dev.hqlbook:hql-parquet:jar},${dev.hqlbook:hql-xlsx:jar},${dev.hqlbook:hql-command:jar}"/>
                      <arg value="--sourceDirs=../../reference/language/src/main/java,../../reference/parquet/src/main/java,../../reference/xlsx/src/main/java,../../reference/command/src/main/java"/>
                      <arg value="--targetClasses=${mutation.classes}"/>
                      <!-- What no example can reach: the real host, the terminal and the Java API. -->
                      <arg value="--excludedClasses=*.host.SystemHost*,*.host.Linux*,*.host.BlockingFeed*,*.host.UpstreamProcesses*,*.host.MemoryHost*,*.cli.ProcessHost*,*.fs.AccessRights,*.cli.LineEditor*,*.cli.Screen*,*.cli.JsonColours,dev.hqlbook.Diagnostic*,dev.hqlbook.Execution*,dev.hqlbook.FromJava*,dev.hqlbook.ToJava*,dev.hqlbook.HqlException,dev.hqlbook.Outcome*,dev.hqlbook.Program*,dev.hqlbook.Session*,dev.hqlbook.Settings*"/>
                      <arg value="--targetTests=dev.hqlbook.conformance.mutation.BookAsTests"/>
                      <!-- Examples time themselves out. PIT's limit is only for a JVM that hangs. -->
                      <arg value="--timeoutConst=120000"/>
                      <arg value="--jvmArgs=-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-XX:ActiveProcessorCount=2,-Xmx2g"/>
                      <arg value="--reportDir=${project.build.directory}/pit-reports"/>
                      <arg value="--outputFormats=HTML,CSV,score"/>
                      <arg value="--verbosity=NO_SPINNER"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
