@echo off
rem Finds Java, the jars and the book for bin\hql.cmd and bin\hql-book.cmd. They start the JVM
rem themselves, because passing the arguments through "call" would expand them a second time.
set "hql_home=%~dp0.."
set "hql_java=java"
if defined JAVA_HOME set "hql_java=%JAVA_HOME%\bin\java.exe"

set "hql_more="
if defined HQL_CLASSPATH set "hql_more=;%HQL_CLASSPATH%"
set "hql_lib=%hql_home%\lib"
set "hql_book=%hql_home%\book"
if exist "%~dp0build.sh" set "hql_lib=%hql_home%\target\lib"
if exist "%~dp0build.sh" set "hql_book=%hql_home%\..\book"
if exist "%hql_lib%\hql-book.jar" exit /b 0
echo Build this checkout first, with: mvn -Dquick package 1>&2
exit /b 2
