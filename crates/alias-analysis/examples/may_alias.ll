define void @f(ptr %array, i64 %i) {
  %a = getelementptr inbounds i32, ptr %array, i64 %i
  %next = add nsw i64 %i, 1
  %b = getelementptr inbounds i32, ptr %array, i64 %next
  store i32 1, ptr %a
  store i32 2, ptr %b
  ret void
}
