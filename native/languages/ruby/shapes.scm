(call receiver: (_)? @receiver method: (_) @name arguments: (_)? @arguments block: (_)? @block) @call
(call method: (identifier) @same)
; A bare name may be a call, as that of a route's helper is.
((identifier) @name @call (#match? @name "_(?:path|url)$"))
(scope_resolution scope: (_)? @receiver name: (_) @name) @member
(pair key: (_) @key value: (_) @value) @pair
[(array) (hash) (symbol_array) (string_array)] @collection
(parenthesized_statements . (_) @value .) @same
[(string) (simple_symbol) (delimited_symbol) (hash_key_symbol) (bare_symbol) (bare_string)] @string
(interpolation (_) @value) @hole
(binary operator: "+") @join
(lambda) @closure
(method name: (_) @name) @function
[(class name: (_) @name body: (_)? @block) (module name: (_) @name body: (_)? @block)] @class
[(then) @branch (else) @branch (if_modifier body: (_) @branch) (unless_modifier body: (_) @branch)]
