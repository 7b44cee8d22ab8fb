((comment) @fixed (#match? @fixed "^#(?:!|.*coding[:=]| *(?:frozen_string_literal|typed|warn_indent|shareable_constant_value):| *rubocop: *enable)"))
((comment) @directive (#match? @directive "^#(?: *(?:rubocop|standard|steep):| *:[a-z]+:|: )"))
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

; `include Comparable`, `before_action :sign_in`, `private`
[(class body: (_ (call !receiver method: (_) @name
   arguments: (argument_list . [(simple_symbol) (constant) (scope_resolution) (string)] @name)) @member))
 (module body: (_ (call !receiver method: (_) @name
   arguments: (argument_list . [(simple_symbol) (constant) (scope_resolution) (string)] @name)) @member))
 (class body: (_ (identifier) @name @member))
 (module body: (_ (identifier) @name @member))]
([(if_modifier body: [(method) (singleton_method) (class) (module)] condition: (_) @clause)
  (unless_modifier body: [(method) (singleton_method) (class) (module)] condition: (_) @clause)]
 (#set! name "condition"))
