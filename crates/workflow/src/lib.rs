//! The use cases and jobs behind the window and the commands.
