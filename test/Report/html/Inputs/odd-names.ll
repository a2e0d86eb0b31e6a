define void @"a</script><img src=x onerror=alert(1)>"() { ret void }
define void @"b<!--<script>"() { ret void }
define void @"c\22'&amp; #=%41+{{data}}"() { ret void }
define void @"d\0A\0D\09\1B\7F"() { ret void }
define void @"e\FF\C3"() { ret void }
define void @"f<\5C/\C3\A9</SCRIPT <"() { ret void }
define void @__proto__() { ret void }

define i32 @main() !dbg !3 {
  call void @"a</script><img src=x onerror=alert(1)>"(), !dbg !5
  call void @"b<!--<script>"()
  call void @"c\22'&amp; #=%41+{{data}}"()
  call void @"d\0A\0D\09\1B\7F"()
  call void @"e\FF\C3"()
  call void @"f<\5C/\C3\A9</SCRIPT <"()
  call void @__proto__()
  ret i32 0
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "<!--</script>\22\0A\FF.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 2, column: 3, scope: !3)
