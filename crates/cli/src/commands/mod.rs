//! One file a command: its arguments, and what it does.

pub mod check;
pub mod convert;
pub mod demo;
pub mod info;
pub mod init;
pub mod play;
pub mod query;
pub mod reach;
pub mod render;
pub mod restore;
pub mod rules;
pub mod simulate;
