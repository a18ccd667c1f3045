@echo off
setlocal
call "%~dp0..\libexec\locate.cmd" || exit /b 2
"%hql_java%" "@%hql_home%\libexec\common.options" "@%hql_home%\libexec\hql.options" "-Dhql.book=%hql_book%" %HQL_JAVA_OPTIONS% -cp "%hql_lib%\hql-book.jar%hql_more%" dev.hqlbook.tools.cli.HqlMain %*
exit /b %ERRORLEVEL%
