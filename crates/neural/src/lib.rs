//! Encoders, training stages and neural methods.
