; ModuleID = 'pick.391de3680af4c17-cgu.0'
source_filename = "pick.391de3680af4c17-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_4673280ef432e34acf11431d817006e6 = private unnamed_addr constant [8 x i8] c"pick.rs\00", align 1
@alloc_fac63f79a780554a4c27ae9d165b2516 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4673280ef432e34acf11431d817006e6, [16 x i8] c"\07\00\00\00\00\00\00\00\0F\00\00\00\0B\00\00\00" }>, align 8

; pick::pick
; Function Attrs: nonlazybind uwtable
define void @_ZN4pick4pick17h373a6edd108cc95cE(ptr noalias noundef nonnull readonly align 4 captures(none) %values.0, i64 noundef range(i64 0, 2305843009213693952) %values.1, i64 noundef %step) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !7 {
start:
  %_86.not = icmp eq i64 %values.1, 0, !dbg !12
  br i1 %_86.not, label %panic, label %bb2, !dbg !12

bb2:                                              ; preds = %start, %bb5
  %at.sroa.0.07 = phi i64 [ %2, %bb5 ], [ 0, %start ]
  %0 = getelementptr inbounds nuw i32, ptr %values.0, i64 %at.sroa.0.07, !dbg !12
  %_5 = load i32, ptr %0, align 4, !dbg !12, !noundef !11
  %1 = icmp eq i32 %_5, 0, !dbg !12
  br i1 %1, label %bb6, label %bb4, !dbg !12

panic:                                            ; preds = %bb5, %start
  %at.sroa.0.0.lcssa = phi i64 [ 0, %start ], [ %2, %bb5 ], !dbg !14
; invoke core::panicking::panic_bounds_check
  invoke void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %at.sroa.0.0.lcssa, i64 noundef %values.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_fac63f79a780554a4c27ae9d165b2516) #4
          to label %unreachable unwind label %cleanup.loopexit.split-lp, !dbg !12

cleanup.loopexit:                                 ; preds = %bb4
  %lpad.loopexit = landingpad { ptr, i32 }
          cleanup
  br label %cleanup

cleanup.loopexit.split-lp:                        ; preds = %panic
  %lpad.loopexit.split-lp = landingpad { ptr, i32 }
          cleanup
  br label %cleanup

cleanup:                                          ; preds = %cleanup.loopexit.split-lp, %cleanup.loopexit
  %lpad.phi = phi { ptr, i32 } [ %lpad.loopexit, %cleanup.loopexit ], [ %lpad.loopexit.split-lp, %cleanup.loopexit.split-lp ]
  invoke void @visit(i32 noundef 0)
          to label %bb9 unwind label %terminate, !dbg !15

unreachable:                                      ; preds = %panic
  unreachable

bb6:                                              ; preds = %bb2
  tail call void @visit(i32 noundef 0), !dbg !24
  ret void, !dbg !27

bb4:                                              ; preds = %bb2
  invoke void @visit(i32 noundef %_5)
          to label %bb5 unwind label %cleanup.loopexit, !dbg !28

bb5:                                              ; preds = %bb4
  %2 = add i64 %at.sroa.0.07, %step, !dbg !29
  %_8 = icmp ult i64 %2, %values.1, !dbg !12
  br i1 %_8, label %bb2, label %panic, !dbg !12

terminate:                                        ; preds = %cleanup
  %3 = landingpad { ptr, i32 }
          filter [0 x ptr] zeroinitializer
; call core::panicking::panic_in_cleanup
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking16panic_in_cleanup() #5, !dbg !30
  unreachable, !dbg !30

bb9:                                              ; preds = %cleanup
  resume { ptr, i32 } %lpad.phi, !dbg !30
}

; <pick::Guard as core::ops::drop::Drop>::drop
; Function Attrs: nonlazybind uwtable
define void @"_ZN53_$LT$pick..Guard$u20$as$u20$core..ops..drop..Drop$GT$4drop17hd24661aa66ec7510E"(ptr noalias noundef nonnull readnone align 1 captures(none) %self) unnamed_addr #0 !dbg !16 {
start:
  tail call void @visit(i32 noundef 0), !dbg !31
  ret void, !dbg !32
}

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #1

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; Function Attrs: nonlazybind uwtable
declare void @visit(i32 noundef) unnamed_addr #0

; core::panicking::panic_in_cleanup
; Function Attrs: cold minsize noinline noreturn nounwind nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking16panic_in_cleanup() unnamed_addr #3

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { cold minsize noinline noreturn nounwind nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { noreturn }
attributes #5 = { cold noreturn nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "pick.rs/@/pick.391de3680af4c17-cgu.0", directory: "/srv/app")
!7 = distinct !DISubprogram(name: "pick", linkageName: "_ZN4pick4pick17h373a6edd108cc95cE", scope: !9, file: !8, line: 13, type: !10, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "pick.rs", directory: "/srv/app", checksumkind: CSK_MD5, checksum: "d2511b4ad2a83ed00f8799e32962e7eb")
!9 = !DINamespace(name: "pick", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 15, column: 11, scope: !13)
!13 = distinct !DILexicalBlock(scope: !7, file: !8, line: 14, column: 5)
!14 = !DILocation(line: 0, scope: !7)
!15 = !DILocation(line: 9, column: 9, scope: !16, inlinedAt: !18)
!16 = distinct !DISubprogram(name: "drop", linkageName: "_ZN53_$LT$pick..Guard$u20$as$u20$core..ops..drop..Drop$GT$4drop17hd24661aa66ec7510E", scope: !17, file: !8, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!17 = !DINamespace(name: "{impl#0}", scope: !9)
!18 = distinct !DILocation(line: 805, column: 1, scope: !19, inlinedAt: !23)
!19 = distinct !DISubprogram(name: "drop_in_place<pick::Guard>", linkageName: "_ZN4core3ptr32drop_in_place$LT$pick..Guard$GT$17h50e7770eadee2f2eE", scope: !21, file: !20, line: 805, type: !10, scopeLine: 805, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!20 = !DIFile(filename: "library/core/src/ptr/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "8f706ae0a0620120e6e931983ef127f1")
!21 = !DINamespace(name: "ptr", scope: !22)
!22 = !DINamespace(name: "core", scope: null)
!23 = distinct !DILocation(line: 19, column: 1, scope: !7)
!24 = !DILocation(line: 9, column: 9, scope: !16, inlinedAt: !25)
!25 = distinct !DILocation(line: 805, column: 1, scope: !19, inlinedAt: !26)
!26 = distinct !DILocation(line: 19, column: 1, scope: !7)
!27 = !DILocation(line: 19, column: 2, scope: !7)
!28 = !DILocation(line: 16, column: 9, scope: !13)
!29 = !DILocation(line: 17, column: 9, scope: !13)
!30 = !DILocation(line: 13, column: 1, scope: !7)
!31 = !DILocation(line: 9, column: 9, scope: !16)
!32 = !DILocation(line: 10, column: 6, scope: !16)
