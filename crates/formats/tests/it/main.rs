//! Files in, documents out, and back.

#![allow(clippy::unwrap_used, reason = "a failed helper should fail its test")]

mod citations;
mod plain;
mod support;
