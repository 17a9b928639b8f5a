//! Links libtorch, with the few native calls that tch lacks.
