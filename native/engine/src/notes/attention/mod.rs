//! Which notes need someone's attention, in what order, and what would settle each.

pub mod concerns;
