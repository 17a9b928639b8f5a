mod choosing;
mod names;
mod search;
