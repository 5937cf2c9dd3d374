; RUN: not llume-opt -S -passes=gvn %s 2>&1 | FileCheck --check-prefix=PASS %s
; PASS: error: unknown pass 'gvn'; the passes are: default, {{.*}}verify

; RUN: not llume-opt -S -passes='function(verify' %s 2>&1 | FileCheck --check-prefix=NESTING %s
; NESTING: error: expected ',' or ')' at column 16

; RUN: not llume-opt -S -pases=verify %s 2>&1 | FileCheck --check-prefix=FLAG %s
; FLAG: unexpected argument '--pases'
; FLAG: '--passes'

; RUN: not llume-opt -S -j many %s 2>&1 | FileCheck --check-prefix=THREADS %s
; THREADS: invalid value 'many'

; RUN: not llume-opt -S -pass-remarks='(' %s 2>&1 | FileCheck --check-prefix=REGEX %s
; REGEX: invalid value '('
