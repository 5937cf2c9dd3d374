@newest = global ptr null

declare noalias ptr @malloc(i64)

define void @make() {
  %block = call ptr @malloc(i64 16)
  %payload = getelementptr inbounds i8, ptr %block, i64 8
  store ptr %payload, ptr @newest
  ret void
}
