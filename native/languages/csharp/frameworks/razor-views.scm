; The views that controllers, pages and other views show.

((invocation_expression function: [(identifier) @_name (member_access_expression name: (identifier) @_name)]
   arguments: (argument_list . (argument [(string_literal) @renders (invocation_expression arguments: (_ . (argument (identifier) @renders) .))])))
 (#any-of? @_name "View" "PartialView" "Partial" "PartialAsync" "RenderPartial" "RenderPartialAsync"))
((assignment_expression left: (identifier) @_name right: (string_literal) @renders) (#eq? @_name "Layout"))

((invocation_expression function: (identifier) @renders arguments: (_) @_arguments)
 (#any-of? @renders "View" "PartialView") (#not-match? @_arguments "^\\(\\s*(?:\"|nameof)") (#set! name "="))
((method_declaration name: (identifier) @renders) (#match? @renders "^On(?:Get|Post|Put|Delete|Patch)") (#set! name "="))
