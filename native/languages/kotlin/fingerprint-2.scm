; What `kt2` adds to `kt1`. Notes store it: change nothing here that changes a result.

(control_structure_body) @braced

(import_header) @import

; Names with a meaning.
((function_declaration (simple_identifier) @own) (#any-of? @own "main" "toString" "equals" "hashCode" "compareTo"))
(function_declaration (modifiers (function_modifier "operator")) (simple_identifier) @own)

; The members of a companion are named like those of its class, but belong to no instance.
(companion_object "companion" @heading (class_body) @under)
(companion_object (modifiers (visibility_modifier) @heading) (class_body) @under)

; All who use an object share its state.
(object_declaration "object" @heading (class_body) @under)

; Who may use it. All is public that does not say otherwise.
[(class_declaration . ["class" "interface" "fun" "enum"] (type_identifier) @public)
 (object_declaration . "object" (type_identifier) @public)]
([(class_declaration (modifiers) @_modifiers (type_identifier) @public)
  (object_declaration (modifiers) @_modifiers (type_identifier) @public)]
 (#not-match? @_modifiers "(?:^|\\s)(?:private|internal|protected)(?:\\s|$)"))
