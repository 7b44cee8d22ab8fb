; Laravel's jobs. Its helpers need no import, so a job's own `handle` is the evidence.

((scoped_call_expression scope: [(name) (qualified_name) (relative_scope)] @owner name: (name) @runs)
 (#any-of? @runs "dispatch" "dispatchSync" "dispatchNow" "dispatchIf" "dispatchUnless" "dispatchAfterResponse" "withChain")
 (#not-any-of? @owner "Bus" "parent") (#set! name "?__construct handle|__invoke failed"))
([(function_call_expression function: (name) @runs arguments: (_ . (argument) @object))
  (member_call_expression name: (name) @runs arguments: (_ . (argument) @object))
  (scoped_call_expression name: (name) @runs arguments: (_ . (argument) @object))]
 (#any-of? @runs "dispatch" "dispatch_sync" "dispatch_now" "dispatchSync" "dispatchNow" "dispatchAfterResponse" "job")
 (#set! name "?handle|__invoke failed"))
([(scoped_call_expression scope: (name) @_queue name: (name) @_name arguments: (_ (argument (object_creation_expression "new" @runs) @object)))
  (scoped_call_expression scope: (name) @_queue name: (name) @_name
    arguments: (_ (argument (array_creation_expression (_ (object_creation_expression "new" @runs) @object)))))]
 (#any-of? @_queue "Bus" "Queue") (#any-of? @_name "chain" "batch" "push" "pushOn" "later" "bulk")
 (#set! name "?handle|__invoke failed"))
