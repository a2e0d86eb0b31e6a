; Pointers move through a vector of addresses, a masked gather and a masked scatter.
; RUN: %pta graph --format=tsv %s | FileCheck %s

; CHECK: {{^}}main wanted indirect

target triple = "x86_64-pc-linux-gnu"

@from = global [2 x ptr] [ptr null, ptr @wanted]
@to = global [2 x ptr] zeroinitializer

define i32 @wanted() {
  ret i32 0
}

define i32 @main() {
  %sources = getelementptr ptr, ptr @from, <2 x i64> <i64 1, i64 0>
  %lanes = call <2 x ptr> @llvm.masked.gather.v2p0.v2p0(<2 x ptr> %sources, i32 8, <2 x i1> <i1 true, i1 false>, <2 x ptr> zeroinitializer)
  %frozen = freeze <2 x ptr> %lanes
  %places = getelementptr ptr, ptr @to, <2 x i64> <i64 0, i64 1>
  call void @llvm.masked.scatter.v2p0.v2p0(<2 x ptr> %frozen, <2 x ptr> %places, i32 8, <2 x i1> <i1 true, i1 true>)
  %callee = load ptr, ptr @to
  %result = call i32 %callee()
  ret i32 %result
}

declare <2 x ptr> @llvm.masked.gather.v2p0.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x ptr>)
declare void @llvm.masked.scatter.v2p0.v2p0(<2 x ptr>, <2 x ptr>, i32, <2 x i1>)
