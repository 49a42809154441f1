//! The command, run as a user runs it: on games in folders of their own, through real Cargo.

mod assist;
mod check;
mod client;
mod game;
mod parity;
mod server;
mod typing;
