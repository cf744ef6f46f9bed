@echo off
rem The oct command on Windows. Builds on first use, and again on another commit. Needs JDK 17 or later, and Maven.
rem After editing a source file, delete tools\oct-cli\target. OCT_CUDA=1 builds it on the CUDA runtime.
setlocal
set "root=%~dp0"
set "target=%root%tools\oct-cli\target"
set "bin="
if defined JAVA_HOME set "bin=%JAVA_HOME%\bin\"
set "profile="
if defined OCT_CUDA set "profile=-Pcuda"
set "commit=unknown"
for /f %%c in ('git -C "%root%." rev-parse HEAD 2^>nul') do set "commit=%%c"
set "built=%target%\built-%commit%%profile%"
if exist "%built%" if exist "%target%\oct.jar" goto run

>&2 echo oct: building; the first time, this downloads the libraries
del /f /q "%target%\built*" "%target%\classes.jsa" >nul 2>&1
pushd "%root%"
call mvn --batch-mode --quiet -Dquick -DskipTests -Dmaven.jar.forceCreation %profile% --projects tools/oct-cli --also-make package <nul >&2
set "status=%errorlevel%"
popd
if not "%status%"=="0" exit /b 1
rem An archive of loaded classes halves the start. A JVM that it does not suit starts without it.
"%bin%java" "-XX:ArchiveClassesAtExit=%target%\classes.jsa" -jar "%target%\oct.jar" demo --report "%target%\demo" <nul >nul 2>&1
type nul >"%built%"

:run
if "%~1"=="jshell" goto jshell
"%bin%java" "-XX:SharedArchiveFile=%target%\classes.jsa" -Xlog:disable %JAVA_OPTS% -jar "%target%\oct.jar" %*
exit /b %errorlevel%

:jshell
"%bin%jshell" --class-path "%target%\oct.jar" --startup DEFAULT --startup "%root%tools\oct-cli\src\main\jshell\startup.jsh" %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%
