//! The web crate through its public interface, with no file system.

mod strings;
