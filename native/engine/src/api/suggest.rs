//! Notes that the repository already holds in other forms.

use super::methods;

methods! {}
