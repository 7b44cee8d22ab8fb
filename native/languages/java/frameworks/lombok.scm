; Lombok: the methods that an annotation on a class, or on a field, writes for each field.

([(_ (modifiers (_ name: (identifier) @derives))
    body: [(class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)))
           (enum_body (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name))))])
  (field_declaration (modifiers (_ name: (identifier) @derives)) type: (_) @type declarator: (_ name: (_) @name))]
 (#any-of? @derives "Getter" "Value") (#set! needs "lombok") (#set! name "get* is*"))
([(_ (modifiers (_ name: (identifier) @derives))
    body: [(class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)))
           (enum_body (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name))))])]
 (#any-of? @derives "Data") (#set! needs "lombok") (#set! name "get* is*") (#set! chained "set*"))
([(_ (modifiers (_ name: (identifier) @derives))
    body: [(class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)))
           (enum_body (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name))))])
  (field_declaration (modifiers (_ name: (identifier) @derives)) type: (_) @type declarator: (_ name: (_) @name))]
 (#any-of? @derives "Setter") (#set! needs "lombok") (#set! chained "set*"))
([(_ (modifiers (_ name: (identifier) @derives))
    body: [(class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)))
           (enum_body (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name))))])
  (field_declaration (modifiers (_ name: (identifier) @derives)) type: (_) @type declarator: (_ name: (_) @name))]
 (#any-of? @derives "With") (#set! needs "lombok") (#set! chained "with*"))

; The class stands in for its builder.
([(_ (modifiers (_ name: (identifier) @derives))
    body: [(class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)))
           (enum_body (enum_body_declarations (field_declaration type: (_) @type declarator: (_ name: (_) @name))))])
  (_ (modifiers (_ name: (identifier) @derives)) parameters: (_ (formal_parameter name: (_) @name)))]
 (#any-of? @derives "Builder" "SuperBuilder") (#set! needs "lombok") (#set! chained "= builder toBuilder build"))
