@echo off
rem Starts DSS for a class, and opens the teacher's page.
chcp 65001 >nul

rem Explorer runs a file from inside a zip without its neighbours.
if not exist "%~dp0dss.exe" (
  echo Extract the whole zip first, and start this file from the new folder.
  echo 请先把整个压缩包解压，再从新文件夹里打开这个文件。
  pause
  exit /b 1
)

"%~dp0dss.exe" serve --host 0.0.0.0 --open=class %* && exit /b

rem The window would close before anyone had read the error.
echo If DSS is running in another window, use that one.
echo 如果 DSS 已在另一个窗口里运行，请直接用那一个。
pause
exit /b 1
