//! What a reviewer should know about a branch.

use super::methods;

methods! {}
