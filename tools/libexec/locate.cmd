@echo off
rem Finds Java, its options, the jars and the book for bin\hql.cmd and bin\hql-book.cmd. They start the JVM
rem themselves, because passing the arguments through "call" would expand them a second time.
set "hql_home=%~dp0.."
set "hql_java=java"
if defined JAVA_HOME set "hql_java=%JAVA_HOME%\bin\java.exe"

rem Our choices of collector and heap are left out where the user has made others, as in launch.sh.
set hql_ours="@%hql_home%\libexec\common.options" "@%hql_home%\libexec\%1.options"
set "hql_omit="
if not defined HQL_JAVA_OPTIONS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS goto chosen
set "hql_sizes=-Xm[ns] InitialRAM MinHeapFree"
call :theirs "Xm[nsx] HeapSize= NewSize= NewRatio= HeapFreeRatio= RAM" && set "hql_omit=%hql_sizes%"
call :theirs "MaxRAM[PF] @ VMOptionsFile= XX:Flags=" && set "hql_omit=%hql_sizes% MaxRAM"
call :theirs "UseG1GC UseParallelGC UseZGC UseShenandoahGC UseEpsilonGC AggressiveHeap @ VMOptionsFile= XX:Flags=" && set "hql_omit=%hql_omit% %hql_sizes% UseSerialGC MaxTenuring"
if not defined hql_omit goto chosen
set "hql_ours="
for /f "delims=" %%o in ('type "%hql_home%\libexec\common.options" "%hql_home%\libexec\%1.options" 2^>nul ^| findstr /v /r "# %hql_omit%"') do call set "hql_ours=%%hql_ours%% %%o"
:chosen

set "hql_more="
if defined HQL_CLASSPATH set "hql_more=;%HQL_CLASSPATH%"
set "hql_lib=%hql_home%\lib"
set "hql_book=%hql_home%\book"
if exist "%~dp0build.sh" set "hql_lib=%hql_home%\target\lib"
if exist "%~dp0build.sh" set "hql_book=%hql_home%\..\book"
if exist "%hql_lib%\hql-book.jar" exit /b 0
echo Build this checkout first, with: mvn -Dquick package 1>&2
exit /b 2

:theirs
set | findstr /b /i "HQL_JAVA_OPTIONS= JAVA_TOOL_OPTIONS= JDK_JAVA_OPTIONS= _JAVA_OPTIONS=" | findstr /r %1 >nul
exit /b %ERRORLEVEL%
