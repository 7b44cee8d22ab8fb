((comment) @fixed (#match? @fixed "^/// *<|^/[/*][/*\\s]*(?:@(?:ts-nocheck|ts-check|flow|jsx|file|module|typedef)|eslint(?:-disable|-enable|-env)?(?:\\s|\\*)|#(?:end)?region)"))
((comment) @directive (#match? @directive "^/[/*][/* ]*(?:@ts-|[@#]__[A-Z_]+__|eslint-|(?:biome|prettier|deno-lint)-ignore|(?:istanbul|c8|v8) ignore)"))
((comment) @doc (#match? @doc "^/\\*\\*"))

(decorator (call_expression function: (_) @name)) @decorator
(decorator . (_) @name) @decorator
((export_statement "export" @modifier . "default" @modifier) (#set! name "export"))
(export_statement "export" @modifier @name)
((assignment_expression left: (_) @_exports @modifier "=" @modifier right: [(function_expression name: (_)) (class name: (_))])
 (#eq? @_exports "module.exports") (#set! name "export"))
(ambient_declaration "declare" @modifier @name)
((accessibility_modifier) @modifier (#set! name "visibility"))

[(public_field_definition name: (_) @name) (enum_assignment name: (_) @name) (class_static_block "static" @name)] @member
(enum_body name: (_) @name @member)
((statement_block (expression_statement . (string) @name) @clause) (#match? @name "^.use "))

; The members of types, and of the objects that constants and fields hold.
[(program) @holder (internal_module body: (_) @holder) (class_body) @holder (interface_body) @holder (type_alias_declaration) @holder]
[(export_statement) (lexical_declaration) (variable_declaration) (variable_declarator) (public_field_definition)
 (expression_statement) (assignment_expression) (as_expression) (satisfies_expression) (parenthesized_expression)
 (call_expression) (new_expression) (arguments) (object) (pair) (object_type) (intersection_type)] @group
[(property_signature name: (_) @name) (pair key: (_) @name) (shorthand_property_identifier) @name] @entry
(object (spread_element [(identifier) (member_expression)] @name) @entry)
((index_signature) @entry (#set! name "index signature"))
((call_signature) @entry (#set! name "call signature"))
((construct_signature) @entry (#set! name "construct signature"))

[(required_parameter [(accessibility_modifier) (override_modifier) "readonly"] pattern: (_) @name)
 (optional_parameter [(accessibility_modifier) (override_modifier) "readonly"] pattern: (_) @name)] @property
[(required_parameter pattern: (_) @name) (optional_parameter pattern: (_) @name)] @parameter

["static" "async" "abstract" "readonly" "accessor" (override_modifier)] @keyword
