//! Stretches of work.

use super::methods;

methods! {}
