//! The worker's messages, and what finds libtorch and starts the worker.
