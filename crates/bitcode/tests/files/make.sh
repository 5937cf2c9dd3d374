#!/bin/sh
# Makes the .bc files of this folder, and for the C++ program the text that LLVM 22 reads each as.
set -eu
cd "$(dirname "$0")"
llvm-as-22 everything.ll -o everything.bc
for version in 19 22; do
  clang++-$version --target=x86_64-linux-gnu -O1 -g -fdebug-compilation-dir=. -fno-discard-value-names \
    -c -emit-llvm program.cpp -o program.$version.bc
done
clang-19 -Wno-override-module -c -emit-llvm -Xclang -disable-llvm-passes -x ir old_forms.txt -o old_forms.19.bc \
  -mllvm -write-experimental-debuginfo-iterators-to-bitcode=false
for name in program.19 program.22; do
  opt-22 -S -disable-debug-info-type-map <$name.bc >$name.ll
done
