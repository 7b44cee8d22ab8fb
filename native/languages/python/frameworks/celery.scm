; Celery, and queues like it. A caller need not import it: only a task is a function that has these methods.

((call function: (attribute object: [(identifier) (attribute)] @object attribute: (_) @runs))
 (#any-of? @runs "delay" "delay_on_commit" "apply" "apply_async" "apply_async_on_commit" "s" "si" "signature" "subtask")
 (#set! name "()"))
