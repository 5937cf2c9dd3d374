@shapes = internal constant [2 x { ptr, ptr }] [
  { ptr, ptr } { ptr @square_area, ptr @square_sides },
  { ptr, ptr } { ptr @triangle_area, ptr @triangle_sides }
]

define i32 @area(i64 %shape) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @shapes, i64 %shape, i32 0
  %method = load ptr, ptr %entry
  %area = call i32 %method()
  ret i32 %area
}

define internal i32 @square_area() { ret i32 16 }
define internal i32 @square_sides() { ret i32 4 }
define internal i32 @triangle_area() { ret i32 6 }
define internal i32 @triangle_sides() { ret i32 3 }
