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
(interface_body (property_signature name: (_) @name) @member)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @member))
[(required_parameter pattern: (_) @name) (optional_parameter pattern: (_) @name)] @parameter
