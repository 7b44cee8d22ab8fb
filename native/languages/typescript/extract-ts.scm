; For files that cannot hold JSX.

(type_assertion (type_arguments (_) @type)) @expr.cast
