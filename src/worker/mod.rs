//! The worker, in which the model lives. It handles one message at a time, in order.

pub mod blob_reader;
pub mod protocol;
mod server;

pub use server::serve;
