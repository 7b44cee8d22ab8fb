; The part of `js1` for files that cannot hold JSX.

(type_assertion) @nest
