; Items. A method is named after the type of its `impl`.

([(source_file (attribute_item) @_attribute . (attribute_item)? . (attribute_item)? . (attribute_item)? .
    (function_item name: (_) @name) @symbol.test @flag.test_only)
  (declaration_list (attribute_item) @_attribute . (attribute_item)? . (attribute_item)? . (attribute_item)? .
    (function_item name: (_) @name) @symbol.test @flag.test_only)]
 (#match? @_attribute "^#\\[(?:(?:\\w+::)*(?:test|bench)|rstest)[\\](]"))
(function_item name: (_) @name body: (_) @body) @symbol.function @scope.function @flag.value
(function_signature_item name: (_) @name) @symbol.function @scope.function @flag.value @flag.signature
(closure_expression body: (_) @body) @scope.function
(function_type) @scope.function
[(struct_item name: (_) @name body: (_)? @body) (union_item name: (_) @name body: (_) @body)] @symbol.type @scope.class
(enum_item name: (_) @name body: (_) @body) @symbol.enum @scope.class
(enum_variant name: (_) @name) @member @scope.class
(trait_item name: (_) @name body: (_) @body) @symbol.interface @scope.class @flag.interface
(trait_item bounds: (_ (_) @extends))
(impl_item type: (_) @owner) @scope.class @flag.partial
(impl_item trait: (_) @implements)
(impl_item body: (_ (type_item name: (_) @name) @member))
(associated_type name: (_) @name bounds: (_)? @returns) @member @scope.alias
(type_item name: (_) @name type: (_) @returns) @symbol.type @scope.alias
(const_item name: (_) @name type: (_) @type) @symbol.const @expr.cast @flag.value
(static_item name: (_) @name type: (_) @type) @symbol.var @expr.cast @flag.value
(mod_item name: (_) @name body: (_) @body) @symbol.namespace @scope.namespace
(macro_definition name: (_) @name) @symbol.function @flag.macro @flag.value
(field_declaration name: (_) @target type: (_) @type) @bind
(ordered_field_declaration_list type: (_) @type @element)

[(struct_item body: (field_declaration_list)) (union_item) (enum_item) (trait_item) (type_item) (associated_type)
 (mod_item) (extern_crate_declaration)] @flag.type
(_ (visibility_modifier)) @flag.exported
(impl_item !trait body: (_ (_) @flag.private))
(attribute_item) @is.prefix @is.aside
[(lifetime) (removed_trait_bound) (label) (use_bounds)] @is.aside

; Where an item has twins for other builds, the one for Linux with the default features counts.
([(source_file (attribute_item) @_attribute . (attribute_item)? . (_) @flag.fallback)
  (declaration_list (attribute_item) @_attribute . (attribute_item)? . (_) @flag.fallback)]
 (#match? @_attribute "^#\\[cfg\\(\\s*(?:(?:all|any)\\(\\s*)?(?:not\\(|windows|miri|loom|target_(?:os|arch|family) = \"(?:w|mac))")
 (#not-match? @_attribute "^#\\[cfg\\(not\\((?:any\\()?(?:windows|test|miri|loom|target_(?:os|arch|family) = \"(?:w|mac))"))

([(source_file (attribute_item) @_attribute . (attribute_item)? . (attribute_item)? . (_) @flag.test_only)
  (declaration_list (attribute_item) @_attribute . (attribute_item)? . (attribute_item)? . (_) @flag.test_only)]
 (#match? @_attribute "^#\\[cfg\\(\\s*(?:all\\(\\s*(?:[^()]*,\\s*)?)?test\\s*[,)]"))

; Entry points

((source_file (function_item name: (_) @_name) @flag.entry) (#eq? @_name "main"))
([(source_file (attribute_item) @_attribute . (attribute_item)? . (function_item) @flag.entry)
  (declaration_list (attribute_item) @_attribute . (attribute_item)? . (function_item) @flag.entry)]
 (#match? @_attribute "^#\\[(?:unsafe\\()?(?:\\w+::)*(?:get|post|put|patch|delete|route|handler|no_mangle|export_name|proc_macro\\w*|wasm_bindgen|napi|pyfunction)\\b"))

; Generics, parameters and results

(type_parameter name: (_) @name bounds: (_)? @type default_type: (_)? @value) @type_parameter
(const_parameter name: (_) @name) @type_parameter
(where_predicate left: (type_identifier) @subject bounds: (_) @type) @bound
[(self_parameter (self) @target) (parameter pattern: (self) @target type: (_) @type)] @receiver
(parameter pattern: _ @target type: (_) @type) @parameter
(closure_parameters [(_) "_"] @target @parameter)
(function_type parameters: (parameters (_) @type @parameter))
(_ return_type: (_) @returns)
(closure_expression body: (_) @return)

; Variables. A capitalised name in a pattern is a constant or a variant.

[(block) (match_arm) (while_expression) (for_expression) (if_expression alternative: (_)? @else)] @scope.block
(let_declaration pattern: (_) @target type: (_)? @type value: (_)? @value) @bind
(let_condition pattern: (_) @target value: (_) @value) @bind
((for_expression pattern: (_) @target @bind value: (_) @value) (#set! via "into_iter next unwrap"))
(match_expression value: (_) @value body: (_ (match_arm pattern: (match_pattern . (_) @target @bind))))
((identifier) @pattern.name (#not-match? @pattern.name "^[A-Z]"))
[(self) (field_identifier)] @pattern.name
(shorthand_field_identifier) @pattern.shorthand
[(tuple_pattern) (slice_pattern) (tuple_struct_pattern type: (_) @type)] @pattern.tuple
(field_pattern name: (_) @name pattern: (_) @target) @pattern.property
[(struct_pattern type: (_) @type) (field_pattern name: (_) @target) (mut_pattern) (ref_pattern) (reference_pattern)
 (or_pattern) (captured_pattern)] @pattern.same
(remaining_field_pattern) @pattern.rest

; Modules

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @is.import
([(source_file (attribute_item (attribute . (_) @_name value: (_) @source)) . (attribute_item)? .
    (mod_item name: (_) @alias !body) @submodule)
  (declaration_list (attribute_item (attribute . (_) @_name value: (_) @source)) . (attribute_item)? .
    (mod_item name: (_) @alias !body) @submodule)] (#eq? @_name "path"))
(mod_item name: (_) @alias !body) @submodule
(extern_crate_declaration name: (_) @source alias: (_) @alias) @import
(extern_crate_declaration name: (_) @source @alias) @import
(scoped_use_list path: (_) @owner) @pattern.qualified
(use_list (self) @use)
(use_as_clause path: (self) alias: (_) @alias) @use
(use_as_clause path: (_) @source alias: (_) @alias) @use
(use_wildcard (_)? @source) @use @flag.wildcard
[(use_declaration argument: [(identifier) (scoped_identifier)] @source @use)
 (use_list [(identifier) (scoped_identifier)] @source @use)]
