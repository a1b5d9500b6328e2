//! The loaded parts, and questions about them.
