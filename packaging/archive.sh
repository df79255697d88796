#!/usr/bin/env bash
# Packs a release archive into dist/. Run it in the project's folder, once dist/dss.html is built:
#   packaging/archive.sh linux-x86_64 target/release/dss
set -euo pipefail

name=dss-$1
folder=dist/$name
mkdir "$folder"
cp "$2" dist/dss.html packaging/START.txt README.md README.zh.md ARCHITECTURE.md LICENSE "$folder"
cp -R docs "$folder"

case $1 in
  windows-*) cp packaging/start-class.bat "$folder" ;;
  macos-*) cp packaging/start-class.sh "$folder/start-class.command" ;;
  *) cp packaging/start-class.sh "$folder" ;;
esac

cd dist
case $1 in
  windows-*) 7z a "$name.zip" "$name" ;;
  *) tar czf "$name.tar.gz" "$name" ;;
esac
rm -r "$name"
