; The part of `cs1` for Razor. These names come from the file's path, and moving it is no change.

(file_scoped_namespace_declaration name: (_) @ignore)
(file_scoped_namespace_declaration (class_declaration name: (_) @ignore))
