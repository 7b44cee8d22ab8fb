; pytest. A test gets its fixtures without importing anything, so the decorators alone are the evidence.

((decorated_definition
   (decorator [(identifier) @_name (attribute attribute: (_) @_name)
               (call function: [(identifier) @_name (attribute attribute: (_) @_name)])])
   definition: (function_definition parameters: (parameters [(identifier) (typed_parameter)]? @flag.fixture)) @flag.fixture)
 (#eq? @_name "fixture"))
((decorated_definition
   (decorator [(identifier) @_name (attribute attribute: (_) @_name)
               (call function: [(identifier) @_name (attribute attribute: (_) @_name)])])
   definition: (function_definition name: (_) @fixture.declared) @owner)
 (#eq? @_name "fixture"))
((decorated_definition
   (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)]
     arguments: (argument_list (keyword_argument name: (_) @_key value: (string (string_content) @fixture.renamed)))))
   definition: (_) @owner)
 (#eq? @_name "fixture") (#eq? @_key "name"))
((decorated_definition
   (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)]
     arguments: (argument_list (keyword_argument name: (_) @_key value: (true) @fixture.automatic))))
   definition: (_) @owner)
 (#eq? @_name "fixture") (#eq? @_key "autouse"))

((function_definition name: (_) @_name parameters: (parameters [(identifier) (typed_parameter)] @flag.fixture))
 (#match? @_name "^test"))
((function_definition "def" @given_fixtures name: (_) @_name) @owner (#match? @_name "^test"))

((decorated_definition
   (decorator (call function: (attribute attribute: (_) @_name)
     arguments: (argument_list (string (string_content) @fixture.requested))))
   definition: (_) @owner)
 (#eq? @_name "usefixtures"))
((assignment left: (identifier) @_marks right: [
   (call function: (attribute attribute: (_) @_name) arguments: (argument_list (string (string_content) @fixture.requested)))
   (_ (call function: (attribute attribute: (_) @_name) arguments: (argument_list (string (string_content) @fixture.requested))))])
 (#eq? @_marks "pytestmark") (#eq? @_name "usefixtures"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . (string . (_) . (string_content) @fixture.requested . (string_end))))
 (#eq? @_name "getfixturevalue"))

((assignment left: (identifier) @_name
   right: [(string (string_content) @fixture.plugin) (_ (string (string_content) @fixture.plugin))])
 (#eq? @_name "pytest_plugins"))
