; ModuleID = 'tally.c'
source_filename = "tally.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@.str = private unnamed_addr constant [5 x i8] c"none\00", align 1

@count = dso_local alias i32 (i8*), i32 (i8*)* @tally

; Function Attrs: cold nofree noinline nounwind optsize readonly uwtable
define dso_local void @complain(i8* nocapture noundef %0) local_unnamed_addr #0 !dbg !11 {
  call void @llvm.dbg.value(metadata i8* %0, metadata !18, metadata !DIExpression()), !dbg !19
  %2 = call i8* @getenv(i8* noundef %0) #6, !dbg !20
  ret void, !dbg !21
}

; Function Attrs: nofree nounwind readonly
declare !dbg !22 noundef i8* @getenv(i8* nocapture noundef) local_unnamed_addr #1

; Function Attrs: nounwind uwtable
define dso_local i32 @tally(i8* noundef readonly %0) #2 !dbg !28 {
  call void @llvm.dbg.value(metadata i8* %0, metadata !33, metadata !DIExpression()), !dbg !37
  %2 = icmp eq i8* %0, null, !dbg !38
  br i1 %2, label %3, label %4, !dbg !40, !prof !41

3:                                                ; preds = %1
  call void @abort() #7, !dbg !42
  unreachable, !dbg !42

4:                                                ; preds = %1
  %5 = call i32 @strcmp(i8* noundef nonnull %0, i8* noundef nonnull dereferenceable(5) getelementptr inbounds ([5 x i8], [5 x i8]* @.str, i64 0, i64 0)) #8, !dbg !43
  %6 = icmp eq i32 %5, 0, !dbg !45
  br i1 %6, label %25, label %7, !dbg !46

7:                                                ; preds = %4
  call void @llvm.dbg.value(metadata i8* %0, metadata !35, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata i32 0, metadata !34, metadata !DIExpression()), !dbg !37
  %8 = load i8, i8* %0, align 1, !dbg !48, !tbaa !50
  %9 = icmp eq i8 %8, 0, !dbg !53
  br i1 %9, label %25, label %10, !dbg !53

10:                                               ; preds = %7, %19
  %11 = phi i8 [ %23, %19 ], [ %8, %7 ]
  %12 = phi i8* [ %22, %19 ], [ %0, %7 ]
  %13 = phi i32 [ %21, %19 ], [ 0, %7 ]
  call void @llvm.dbg.value(metadata i8* %12, metadata !35, metadata !DIExpression()), !dbg !47
  call void @llvm.dbg.value(metadata i32 %13, metadata !34, metadata !DIExpression()), !dbg !37
  %14 = icmp slt i8 %11, 0, !dbg !54
  br i1 %14, label %15, label %16, !dbg !57

15:                                               ; preds = %10
  call void @complain(i8* noundef nonnull %0) #9, !dbg !58
  br label %16, !dbg !58

16:                                               ; preds = %15, %10
  call void @llvm.dbg.value(metadata i8 %11, metadata !59, metadata !DIExpression()), !dbg !64
  %17 = sext i8 %11 to i32, !dbg !66
  switch i32 %17, label %18 [
    i32 97, label %19
    i32 101, label %19
    i32 105, label %19
  ], !dbg !67

18:                                               ; preds = %16
  br label %19, !dbg !68

19:                                               ; preds = %16, %16, %16, %18
  %20 = phi i32 [ 0, %18 ], [ 1, %16 ], [ 1, %16 ], [ 1, %16 ], !dbg !70
  %21 = add nuw nsw i32 %20, %13, !dbg !71
  call void @llvm.dbg.value(metadata i32 %21, metadata !34, metadata !DIExpression()), !dbg !37
  %22 = getelementptr inbounds i8, i8* %12, i64 1, !dbg !72
  call void @llvm.dbg.value(metadata i8* %22, metadata !35, metadata !DIExpression()), !dbg !47
  %23 = load i8, i8* %22, align 1, !dbg !48, !tbaa !50
  %24 = icmp eq i8 %23, 0, !dbg !53
  br i1 %24, label %25, label %10, !dbg !53, !llvm.loop !73

25:                                               ; preds = %19, %7, %4
  %26 = phi i32 [ 0, %4 ], [ 0, %7 ], [ %21, %19 ], !dbg !37
  ret i32 %26, !dbg !77
}

; Function Attrs: noreturn nounwind
declare void @abort() local_unnamed_addr #3

; Function Attrs: argmemonly mustprogress nofree nounwind readonly willreturn
declare i32 @strcmp(i8* nocapture noundef, i8* nocapture noundef) local_unnamed_addr #4

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %0, i8** nocapture noundef readonly %1) local_unnamed_addr #2 !dbg !78 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !83, metadata !DIExpression()), !dbg !85
  call void @llvm.dbg.value(metadata i8** %1, metadata !84, metadata !DIExpression()), !dbg !85
  %3 = icmp sgt i32 %0, 1, !dbg !86
  br i1 %3, label %4, label %30, !dbg !87

4:                                                ; preds = %2
  %5 = getelementptr inbounds i8*, i8** %1, i64 1, !dbg !88
  %6 = load i8*, i8** %5, align 8, !dbg !88, !tbaa !89
  call void @llvm.dbg.value(metadata i8* %6, metadata !33, metadata !DIExpression()) #6, !dbg !91
  %7 = icmp eq i8* %6, null, !dbg !93
  br i1 %7, label %8, label %9, !dbg !94, !prof !41

8:                                                ; preds = %4
  call void @abort() #7, !dbg !95
  unreachable, !dbg !95

9:                                                ; preds = %4
  %10 = call i32 @strcmp(i8* noundef nonnull %6, i8* noundef nonnull dereferenceable(5) getelementptr inbounds ([5 x i8], [5 x i8]* @.str, i64 0, i64 0)) #8, !dbg !96
  %11 = icmp eq i32 %10, 0, !dbg !97
  br i1 %11, label %30, label %12, !dbg !98

12:                                               ; preds = %9
  call void @llvm.dbg.value(metadata i8* %6, metadata !35, metadata !DIExpression()) #6, !dbg !99
  call void @llvm.dbg.value(metadata i32 0, metadata !34, metadata !DIExpression()) #6, !dbg !91
  %13 = load i8, i8* %6, align 1, !dbg !100, !tbaa !50
  %14 = icmp eq i8 %13, 0, !dbg !101
  br i1 %14, label %30, label %15, !dbg !101

15:                                               ; preds = %12, %24
  %16 = phi i8 [ %28, %24 ], [ %13, %12 ]
  %17 = phi i8* [ %27, %24 ], [ %6, %12 ]
  %18 = phi i32 [ %26, %24 ], [ 0, %12 ]
  call void @llvm.dbg.value(metadata i8* %17, metadata !35, metadata !DIExpression()) #6, !dbg !99
  call void @llvm.dbg.value(metadata i32 %18, metadata !34, metadata !DIExpression()) #6, !dbg !91
  %19 = icmp slt i8 %16, 0, !dbg !102
  br i1 %19, label %20, label %21, !dbg !103

20:                                               ; preds = %15
  call void @complain(i8* noundef nonnull %6) #10, !dbg !104
  br label %21, !dbg !104

21:                                               ; preds = %20, %15
  call void @llvm.dbg.value(metadata i8 %16, metadata !59, metadata !DIExpression()) #6, !dbg !105
  %22 = sext i8 %16 to i32, !dbg !107
  switch i32 %22, label %23 [
    i32 97, label %24
    i32 101, label %24
    i32 105, label %24
  ], !dbg !108

23:                                               ; preds = %21
  br label %24, !dbg !109

24:                                               ; preds = %23, %21, %21, %21
  %25 = phi i32 [ 0, %23 ], [ 1, %21 ], [ 1, %21 ], [ 1, %21 ], !dbg !110
  %26 = add nuw nsw i32 %25, %18, !dbg !111
  call void @llvm.dbg.value(metadata i32 %26, metadata !34, metadata !DIExpression()) #6, !dbg !91
  %27 = getelementptr inbounds i8, i8* %17, i64 1, !dbg !112
  call void @llvm.dbg.value(metadata i8* %27, metadata !35, metadata !DIExpression()) #6, !dbg !99
  %28 = load i8, i8* %27, align 1, !dbg !100, !tbaa !50
  %29 = icmp eq i8 %28, 0, !dbg !101
  br i1 %29, label %30, label %15, !dbg !101, !llvm.loop !113

30:                                               ; preds = %24, %12, %9, %2
  %31 = phi i32 [ 0, %2 ], [ 0, %9 ], [ 0, %12 ], [ %26, %24 ], !dbg !87
  ret i32 %31, !dbg !115
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #5

attributes #0 = { cold nofree noinline nounwind optsize readonly uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind readonly "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { noreturn nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { argmemonly mustprogress nofree nounwind readonly willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #6 = { nounwind }
attributes #7 = { noreturn nounwind }
attributes #8 = { nounwind readonly willreturn }
attributes #9 = { cold }
attributes #10 = { cold nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5, !6, !7, !8, !9}
!llvm.ident = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "Debian clang version 14.0.6", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "tally.c", directory: "/srv/app", checksumkind: CSK_MD5, checksum: "4e557f73093dc07025adc28bf7c36d76")
!2 = !{!3}
!3 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!4 = !{i32 7, !"Dwarf Version", i32 5}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 1, !"wchar_size", i32 4}
!7 = !{i32 7, !"PIC Level", i32 2}
!8 = !{i32 7, !"PIE Level", i32 2}
!9 = !{i32 7, !"uwtable", i32 1}
!10 = !{!"Debian clang version 14.0.6"}
!11 = distinct !DISubprogram(name: "complain", scope: !1, file: !1, line: 4, type: !12, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !17)
!12 = !DISubroutineType(types: !13)
!13 = !{null, !14}
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!17 = !{!18}
!18 = !DILocalVariable(name: "word", arg: 1, scope: !11, file: !1, line: 4, type: !14)
!19 = !DILocation(line: 0, scope: !11)
!20 = !DILocation(line: 4, column: 67, scope: !11)
!21 = !DILocation(line: 4, column: 81, scope: !11)
!22 = !DISubprogram(name: "getenv", scope: !23, file: !23, line: 654, type: !24, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !27)
!23 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!24 = !DISubroutineType(types: !25)
!25 = !{!26, !14}
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64)
!27 = !{}
!28 = distinct !DISubprogram(name: "tally", scope: !1, file: !1, line: 13, type: !29, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !32)
!29 = !DISubroutineType(types: !30)
!30 = !{!31, !14}
!31 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!32 = !{!33, !34, !35}
!33 = !DILocalVariable(name: "word", arg: 1, scope: !28, file: !1, line: 13, type: !14)
!34 = !DILocalVariable(name: "vowels", scope: !28, file: !1, line: 16, type: !31)
!35 = !DILocalVariable(name: "at", scope: !36, file: !1, line: 17, type: !14)
!36 = distinct !DILexicalBlock(scope: !28, file: !1, line: 17, column: 5)
!37 = !DILocation(line: 0, scope: !28)
!38 = !DILocation(line: 14, column: 31, scope: !39)
!39 = distinct !DILexicalBlock(scope: !28, file: !1, line: 14, column: 9)
!40 = !DILocation(line: 14, column: 9, scope: !28)
!41 = !{!"branch_weights", i32 1, i32 2000}
!42 = !DILocation(line: 14, column: 44, scope: !39)
!43 = !DILocation(line: 15, column: 9, scope: !44)
!44 = distinct !DILexicalBlock(scope: !28, file: !1, line: 15, column: 9)
!45 = !DILocation(line: 15, column: 30, scope: !44)
!46 = !DILocation(line: 15, column: 9, scope: !28)
!47 = !DILocation(line: 0, scope: !36)
!48 = !DILocation(line: 17, column: 33, scope: !49)
!49 = distinct !DILexicalBlock(scope: !36, file: !1, line: 17, column: 5)
!50 = !{!51, !51, i64 0}
!51 = !{!"omnipotent char", !52, i64 0}
!52 = !{!"Simple C/C++ TBAA"}
!53 = !DILocation(line: 17, column: 5, scope: !36)
!54 = !DILocation(line: 18, column: 17, scope: !55)
!55 = distinct !DILexicalBlock(scope: !56, file: !1, line: 18, column: 13)
!56 = distinct !DILexicalBlock(scope: !49, file: !1, line: 17, column: 44)
!57 = !DILocation(line: 18, column: 13, scope: !56)
!58 = !DILocation(line: 18, column: 22, scope: !55)
!59 = !DILocalVariable(name: "letter", arg: 1, scope: !60, file: !1, line: 6, type: !16)
!60 = distinct !DISubprogram(name: "is_vowel", scope: !1, file: !1, line: 6, type: !61, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !63)
!61 = !DISubroutineType(types: !62)
!62 = !{!31, !16}
!63 = !{!59}
!64 = !DILocation(line: 0, scope: !60, inlinedAt: !65)
!65 = distinct !DILocation(line: 19, column: 19, scope: !56)
!66 = !DILocation(line: 7, column: 13, scope: !60, inlinedAt: !65)
!67 = !DILocation(line: 7, column: 5, scope: !60, inlinedAt: !65)
!68 = !DILocation(line: 9, column: 14, scope: !69, inlinedAt: !65)
!69 = distinct !DILexicalBlock(scope: !60, file: !1, line: 7, column: 21)
!70 = !DILocation(line: 0, scope: !69, inlinedAt: !65)
!71 = !DILocation(line: 19, column: 16, scope: !56)
!72 = !DILocation(line: 17, column: 40, scope: !49)
!73 = distinct !{!73, !53, !74, !75, !76}
!74 = !DILocation(line: 20, column: 5, scope: !36)
!75 = !{!"llvm.loop.mustprogress"}
!76 = !{!"llvm.loop.unroll.disable"}
!77 = !DILocation(line: 22, column: 1, scope: !28)
!78 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 26, type: !79, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !82)
!79 = !DISubroutineType(types: !80)
!80 = !{!31, !31, !81}
!81 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64)
!82 = !{!83, !84}
!83 = !DILocalVariable(name: "argc", arg: 1, scope: !78, file: !1, line: 26, type: !31)
!84 = !DILocalVariable(name: "argv", arg: 2, scope: !78, file: !1, line: 26, type: !81)
!85 = !DILocation(line: 0, scope: !78)
!86 = !DILocation(line: 26, column: 47, scope: !78)
!87 = !DILocation(line: 26, column: 42, scope: !78)
!88 = !DILocation(line: 26, column: 59, scope: !78)
!89 = !{!90, !90, i64 0}
!90 = !{!"any pointer", !51, i64 0}
!91 = !DILocation(line: 0, scope: !28, inlinedAt: !92)
!92 = distinct !DILocation(line: 26, column: 53, scope: !78)
!93 = !DILocation(line: 14, column: 31, scope: !39, inlinedAt: !92)
!94 = !DILocation(line: 14, column: 9, scope: !28, inlinedAt: !92)
!95 = !DILocation(line: 14, column: 44, scope: !39, inlinedAt: !92)
!96 = !DILocation(line: 15, column: 9, scope: !44, inlinedAt: !92)
!97 = !DILocation(line: 15, column: 30, scope: !44, inlinedAt: !92)
!98 = !DILocation(line: 15, column: 9, scope: !28, inlinedAt: !92)
!99 = !DILocation(line: 0, scope: !36, inlinedAt: !92)
!100 = !DILocation(line: 17, column: 33, scope: !49, inlinedAt: !92)
!101 = !DILocation(line: 17, column: 5, scope: !36, inlinedAt: !92)
!102 = !DILocation(line: 18, column: 17, scope: !55, inlinedAt: !92)
!103 = !DILocation(line: 18, column: 13, scope: !56, inlinedAt: !92)
!104 = !DILocation(line: 18, column: 22, scope: !55, inlinedAt: !92)
!105 = !DILocation(line: 0, scope: !60, inlinedAt: !106)
!106 = distinct !DILocation(line: 19, column: 19, scope: !56, inlinedAt: !92)
!107 = !DILocation(line: 7, column: 13, scope: !60, inlinedAt: !106)
!108 = !DILocation(line: 7, column: 5, scope: !60, inlinedAt: !106)
!109 = !DILocation(line: 9, column: 14, scope: !69, inlinedAt: !106)
!110 = !DILocation(line: 0, scope: !69, inlinedAt: !106)
!111 = !DILocation(line: 19, column: 16, scope: !56, inlinedAt: !92)
!112 = !DILocation(line: 17, column: 40, scope: !49, inlinedAt: !92)
!113 = distinct !{!113, !101, !114, !75, !76}
!114 = !DILocation(line: 20, column: 5, scope: !36, inlinedAt: !92)
!115 = !DILocation(line: 26, column: 35, scope: !78)
