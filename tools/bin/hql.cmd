@echo off
setlocal
call "%~dp0..\libexec\locate.cmd" hql || exit /b 2
"%hql_java%" %hql_ours% "-Dhql.book=%hql_book%" %HQL_JAVA_OPTIONS% -cp "%hql_lib%\hql-book.jar%hql_more%" dev.hqlbook.tools.cli.HqlMain %*
exit /b %ERRORLEVEL%
