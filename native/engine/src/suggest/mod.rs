//! Notes that the repository already holds in other forms.
