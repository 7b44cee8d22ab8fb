((line_comment) @directive (#match? @directive "^// *(?:noinspection|CHECKSTYLE|NOSONAR|NOPMD)"))
((block_comment) @doc (#match? @doc "^/\\*\\*"))
((line_comment) @doc (#match? @doc "^///"))

(modifiers [(annotation name: (_) @name) (marker_annotation name: (_) @name)] @decorator)
((modifiers ["public" "protected" "private"] @modifier) (#set! name "visibility"))

[(field_declaration declarator: (_ name: (_) @name))
 (constant_declaration declarator: (_ name: (_) @name))
 (enum_constant name: (_) @name)
 (static_initializer "static" @name)] @member
((class_body (block) @member) (#set! name "initializer"))
(record_declaration parameters: (_ (formal_parameter name: (_) @name) @member))
[(method_declaration parameters: (_ (formal_parameter name: (_) @name) @parameter))
 (constructor_declaration parameters: (_ (formal_parameter name: (_) @name) @parameter))]
(spread_parameter (variable_declarator name: (_) @name)) @parameter

(modifiers ["static" "final" "abstract" "default" "synchronized" "native" "transient" "volatile" "strictfp" "sealed" "non-sealed"] @keyword)
