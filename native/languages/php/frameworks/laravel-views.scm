; Laravel's views. Its helpers need no import, so a Blade file of that name is the evidence.

([(function_call_expression function: (name) @_name arguments: (_ (argument [(string) (encapsed_string)] @renders)))
  (member_call_expression name: (name) @_name arguments: (_ (argument [(string) (encapsed_string)] @renders)))
  (scoped_call_expression name: (name) @_name arguments: (_ (argument [(string) (encapsed_string)] @renders)))]
 (#any-of? @_name "view" "markdown" "loadView" "assertViewIs"))
((function_call_expression function: (name) @_name
   arguments: (_ . (argument (array_creation_expression (_ . [(string) (encapsed_string)] @renders .)))))
 (#eq? @_name "view"))
((scoped_call_expression scope: (name) @_class name: (name) @_name arguments: (_ . (argument [(string) (encapsed_string)] @renders)))
 (#any-of? @_class "View" "Mail") (#any-of? @_name "make" "send"))
((argument name: (name) @_name [(string) (encapsed_string)] @renders) (#any-of? @_name "view" "markdown"))
