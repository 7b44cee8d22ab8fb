((comment) @fixed (#match? @fixed "^#(?:!|.*coding[:=]| *(?:frozen_string_literal|typed|warn_indent|shareable_constant_value):| *rubocop: *enable)"))
((comment) @directive (#match? @directive "^#(?: *(?:rubocop|standard|steep):| *:[a-z]+:|: )"))
((comment) @comment (#match? @comment "^# *(?:(?:TODO|FIXME|XXX|HACK|BUG|NOTE|WARNING|SAFETY|SECURITY|DEPRECATED)\\b|(?:Deprecated|Todo|todo):|@(?:todo|deprecated)\\b)"))
(comment) @doc

; Sorbet's signature, and Rake's and Thor's description.
((call !receiver method: (_) @name block: (_)) @decorator (#eq? @name "sig"))
((call !receiver method: (_) @name arguments: (_)) @decorator (#any-of? @name "desc" "long_desc"))

; `private def`, `memoize def`, and one around the other.
((call !receiver method: (_) @modifier
   arguments: (argument_list . [(method) (singleton_method) (call arguments: (argument_list . [(method) (singleton_method)] .))] .))
 (#any-of? @modifier "private" "protected" "public") (#set! name "visibility"))
(call !receiver method: (_) @modifier @name
  arguments: (argument_list . [(method) (singleton_method) (call arguments: (argument_list . [(method) (singleton_method)] .))] .))

[(class body: (_) @holder) (module body: (_) @holder) (singleton_class body: (_) @holder)]
((call !receiver method: (_) @_name block: (_ body: (_) @holder))
 (#any-of? @_name "included" "prepended" "class_methods" "concerning" "with_options"))
((call receiver: (constant) @_maker block: (_ body: (_) @holder)) (#any-of? @_maker "Class" "Module" "Struct" "Data"))
[(if) (unless) (elsif) (then) (else) (case) (when) (begin) (if_modifier) (unless_modifier)] @group
; A condition is no member.
[(_ condition: (_) @entry) (case value: (_) @entry)]
; `include Comparable` and `before_action :a, :b` are one member for each argument.
(call method: (_) @name arguments: [
  (argument_list [(simple_symbol) (delimited_symbol) (constant) (scope_resolution)] @name)
  (argument_list . (string) @name)]) @entry
[(call method: (_) @name) (assignment left: (_) @name) (operator_assignment left: (_) @name) (identifier) @name] @entry
([(if_modifier body: [(method) (singleton_method) (class) (module)] condition: (_) @clause)
  (unless_modifier body: [(method) (singleton_method) (class) (module)] condition: (_) @clause)]
 (#set! name "condition"))
