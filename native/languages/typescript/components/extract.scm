; For components. A transcript writes `$alias: var a = b` where a framework supplies `a`.

((labeled_statement label: (_) @_label
   body: (variable_declaration (variable_declarator name: (_) @target value: (_) @value @is.label) @bind @is.alias))
 (#eq? @_label "$alias"))

