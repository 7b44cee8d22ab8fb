((comment) @fixed (#match? @fixed "^//go:build "))
((comment) @directive (#match? @directive "^//(?:(?:line|extern|export) |nolint\\b|[a-z0-9]+:[a-z0-9]| ?\\+[a-z])"))
((comment) @comment (#match? @comment "^// *(?:(?:TODO|FIXME|XXX|HACK|BUG|NOTE|WARNING|SAFETY|SECURITY|DEPRECATED)\\b|(?:Deprecated|Todo|todo):)"))
(comment) @doc

[(field_declaration name: (_) @name) (field_declaration !name type: (_) @name)] @member
(interface_type (type_elem) @name @member)
((field_declaration tag: (_) @clause) (#set! name "tag"))
