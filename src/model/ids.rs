//! Typed row numbers, so that a row of one table cannot index another.

/// A row number in one of the model's tables.
pub trait RowId: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! row_ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl RowId for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(u32::try_from(index).expect("a table holds fewer than 2^32 rows"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

row_ids! {
    /// A text in [`Strings`](super::Strings). The default is the empty text, which stands for "unknown".
    StrId;
    /// A function of a profile.
    FuncId;
    /// A function at one executing line.
    FrameId;
    /// A call stack. The default is the empty stack.
    StackId;
    /// All samples of one stack on one thread.
    SampleId;
    /// A call site of an edge profile.
    CallId;
    /// A source line of an edge profile.
    SiteId;
    /// A source file of a coverage report.
    FileId;
    /// A function of a coverage report, counted through all its files.
    CoveredId;
    /// A function of IR, counted through all modules.
    FlowId;
}
