//! Only tests: they hold the libraries to what has been released. See `docs/compatibility.md`.
