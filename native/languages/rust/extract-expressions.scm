
; Types. A reference is read as what it refers to.

((type_identifier) @expr.unknown (#eq? @expr.unknown "_"))
[(type_identifier) (primitive_type) (crate) (super)] @expr.type_name
[(scoped_identifier path: [(identifier) (self)] @expr.type_name) (scoped_type_identifier path: [(identifier) (self)] @expr.type_name)
 (tuple_struct_pattern type: (identifier) @expr.type_name) (generic_type type: (identifier) @expr.type_name)]
(scoped_type_identifier path: (_) @owner name: (_) @name) @expr.type_member
[(generic_type type: (_) @object type_arguments: (_) @arguments)
 (generic_type_with_turbofish type: (_) @object type_arguments: (_) @arguments)] @expr.index
[(reference_type type: (_) @value) (pointer_type type: (_) @value) (abstract_type trait: (_) @value)
 (dynamic_type trait: (_) @value) (higher_ranked_trait_bound type: (_) @value) (type_binding name: (_) @is.label type: (_) @value)
 (bracketed_type) (qualified_type type: (_) @value) (trait_bounds . (_) @value .)] @expr.same
[(trait_bounds) (bounded_type)] @expr.intersection
(tuple_type) @expr.list
((array_type element: (_) @argument) @expr.builtin (#set! builtin "__Slice"))
[(unit_type) (never_type) (unit_expression)] @expr.nothing

; Macros. `macros.rs` shows the grammar `m?(…)` for most, so their `!` is a `?` here.

((call_expression function: (try_expression [(identifier) @name (scoped_identifier path: (_) @owner name: (_) @name)] "?" @_bang)
   arguments: (_) @arguments) @expr.call @flag.macro (#eq? @_bang "!"))
(macro_invocation macro: [(identifier) @name (scoped_identifier path: (_) @owner name: (_) @name)]) @expr.call @flag.macro
((try_expression (scoped_identifier) @expr.unknown "?" @_bang) (#eq? @_bang "!"))
(macro_invocation macro: (scoped_identifier) @expr.unknown)

; In any other macro, a name before parentheses is taken for a call.
(token_tree [(identifier) (crate) (super)] @owner . "::" . (identifier) @name @expr.type_member . "::")
(token_tree (identifier) @expr.type_name . "::")
(token_tree (identifier) @expr.unknown)
(token_tree (self) @object . "." . (identifier) @name . (token_tree . "(") @expr.call)
(token_tree "." @object . (identifier) @name . (token_tree . "(") @expr.call)
(token_tree [(identifier) (crate) (super)] @owner . "::" . (identifier) @name . (token_tree . "(") @expr.call)
(token_tree ["::" "fn" "struct" "$" "#"] . (identifier) . (token_tree) @expr.unknown)
(token_tree (identifier) @name . (token_tree . "(") @expr.call)
[(token_tree_pattern (identifier) @expr.unknown) (token_repetition (identifier) @expr.unknown)
 (token_repetition_pattern (identifier) @expr.unknown) (attribute . (identifier) @expr.unknown)
 (lifetime (_) @expr.unknown) (label (_) @expr.unknown) (visibility_modifier (_) @expr.unknown)]

; Expressions

[(identifier) (self)] @expr.name
(scoped_identifier path: (_) @owner name: (_) @name) @expr.member
[(scoped_identifier !path name: (_) @item @value) (scoped_type_identifier !path name: (_) @item @value)] @expr.same
(field_expression value: (_) @object field: (_) @name) @expr.member
(call_expression function: (parenthesized_expression)) @expr.unknown
(call_expression function: (generic_function function: (_) @callee type_arguments: (_) @type_arguments) arguments: (_) @arguments) @expr.call
(call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
(struct_expression name: (_) @type) @expr.literal
(type_cast_expression type: (_) @type) @expr.cast
(index_expression . (_) @value . (range_expression)) @expr.same
(index_expression . (_) @object . (_) @argument) @expr.index
((try_expression) @expr.same (#set! via "unwrap"))
(await_expression) @expr.await
(tuple_expression) @expr.tuple
((array_expression . (_) @argument) @expr.builtin (#set! builtin "__Slice"))
((range_expression . (_) @argument) @expr.builtin (#set! builtin "Iterator"))
((string_literal) @expr.builtin (#set! builtin "str"))
((char_literal) @expr.builtin (#set! builtin "char"))
([(boolean_literal) (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expr.builtin (#set! builtin "bool"))
([(integer_literal) (float_literal)] @expr.builtin (#set! builtin "number"))
[(reference_expression value: (_) @value) (unary_expression) (parenthesized_expression) (unsafe_block) (else_clause)
 (binary_expression left: (_) @value) (block (_) @value .) (match_expression body: (_) @value) (match_arm value: (_) @value)
 (expression_statement [(if_expression) (match_expression) (block) (unsafe_block)] @value)] @expr.same
[(if_expression consequence: (_) @argument alternative: (_)? @argument) (match_block)] @expr.union
[(block) (while_expression) (for_expression)] @expr.unknown
