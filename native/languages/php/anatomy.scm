((comment) @directive (#match? @directive "^(?://|#|/\\*\\*?) *@?(?:phpcs:|phpstan-ignore|psalm-suppress|codeCoverageIgnore)[^\n]*$"))
((comment) @doc (#match? @doc "^/\\*\\*"))

(attribute_group (attribute . (_) @name) @decorator) @list
(((visibility_modifier) @modifier) (#match? @modifier "\\(") (#set! name "set-visibility"))
((visibility_modifier) @modifier (#set! name "visibility"))

[(property_declaration (property_element name: (_) @name))
 (enum_case name: (_) @name)
 (use_declaration [(name) (qualified_name)] @name)] @member
[(simple_parameter name: (_) @name) (variadic_parameter name: (_) @name)] @parameter
(property_promotion_parameter name: (_) @name) @property

[(static_modifier) (final_modifier) (abstract_modifier) (readonly_modifier)] @keyword
