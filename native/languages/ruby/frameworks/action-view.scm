; Action View: the views that `render` and `layout` name, and those that actions show by convention.

((call method: (_) @_name arguments: (argument_list . [(string . (string_content) .) (simple_symbol)] @renders))
 (#any-of? @_name "render" "render_to_string"))
((call method: (_) @_name arguments: (argument_list (pair key: (_) @_key value: [(string . (string_content) .) (simple_symbol)] @renders)))
 (#any-of? @_name "render" "render_to_string" "mail") (#match? @_key "^:?(?:template|action|layout|template_name)$"))
((pair key: (_) @_key value: (string . (string_content) .) @renders) (#any-of? @_key "partial" ":partial"))
((call method: (_) @_name arguments: (argument_list . (string . (string_content) .) @renders)) (#eq? @_name "partial!"))
((call !receiver method: (_) @_name arguments: (argument_list . (string . (string_content) .) @renders))
 (#eq? @_name "layout") (#set! prefix "layouts/"))

; `render @stories` shows the partial of each record.
((call method: (_) @_name arguments: (argument_list . [(identifier) @renders (call method: (_) @renders)]))
 (#eq? @_name "render") (#set! prefix "@"))
((call method: (_) @_name arguments: (argument_list . (instance_variable) @renders)) (#eq? @_name "render"))

((class name: (_) @_class body: (body_statement (method name: (_) @renders)))
 (#match? @_class "(?:Controller|Mailer)$") (#set! name "="))
