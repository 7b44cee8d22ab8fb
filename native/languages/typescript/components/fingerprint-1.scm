; The part of `js1` for components. The names that a framework supplies are no code of the file's.

((labeled_statement label: (_) @_label) @ignore (#eq? @_label "$alias"))
