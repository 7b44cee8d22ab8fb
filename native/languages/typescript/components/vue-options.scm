; Vue's options API. Importers get the component as a whole, and its template gets the options.

((export_statement "default" value: (call_expression arguments: (arguments . (object) @value))) @export (#set! name "$options"))
((export_statement "default" [declaration: (_) value: (_)] @value) @export (#set! name "$options"))

; All of these are members of one `this`.
((export_statement value: [(object (pair key: (_) @_key value: (object) @scope.none))
   (call_expression arguments: (arguments (object (pair key: (_) @_key value: (object) @scope.none))))])
 (#any-of? @_key "methods" "computed" "watch" "filters"))
((object (method_definition name: (_) @_name body: (statement_block (return_statement (_) @underlying)))) @body
 (#any-of? @_name "data" "setup"))

; A watcher bears the name of what it watches, and a computed value may have `get` and `set`.
((pair key: (_) @_key value: (object (method_definition) @flag.implied)) (#eq? @_key "watch"))
((pair key: (_) @_key value: (object (pair key: (_) @name value: (object) @value) @symbol.method)) (#eq? @_key "computed"))

