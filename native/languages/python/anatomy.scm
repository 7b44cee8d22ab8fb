((comment) @fixed (#match? @fixed "^#(?:!|.*coding[:=]| *(?:%%|fmt: *o|(?:end)?region\\b|(?:mypy|flake8|ruff):))"))
((comment) @directive (#match? @directive "^# *(?:(?:type|pylint|pyright|pragma):|(?:noqa|nosec|noinspection)\\b)"))
((comment) @doc (#match? @doc "^#:"))

; These exclude each other, so one takes the other's place.
((decorator "@" @decorator . (_) @_name @decorator) (#any-of? @_name "staticmethod" "classmethod") (#set! name "binding"))
((decorator "@" @decorator . (_) @_name @decorator) (#match? @_name "^(?:functools\\.)?(?:cached_)?property$") (#set! name "property"))
(decorator "@" @decorator (call function: (_) @name) @decorator)
(decorator "@" @decorator . (_) @name @decorator)

[(function_definition name: (_) @name ":" @opening body: (_ . (expression_statement . [(string) (concatenated_string)] @docstring .)?))
 (class_definition name: (_) @name ":" @opening body: (_ . (expression_statement . [(string) (concatenated_string)] @docstring .)?))]

(class_definition body: (_) @holder)
[(block) (if_statement) (elif_clause) (else_clause) (try_statement) (except_clause) (finally_clause) (with_statement)] @group
(expression_statement (assignment left: (_) @name)) @entry

(function_definition "async" @keyword)
