; Active Job, Sidekiq and Resque. Nothing is imported for them, so a job's own `perform` is the evidence.

((call receiver: (call receiver: (_) @owner method: (_) @_set) method: (_) @runs)
 (#eq? @_set "set") (#any-of? @runs "perform_later" "perform_now" "perform_async" "perform_in" "perform_at" "perform_inline" "perform_bulk")
 (#set! name "?perform"))
((call receiver: (_) @owner method: (_) @runs)
 (#any-of? @runs "perform_later" "perform_now" "perform_async" "perform_in" "perform_at" "perform_inline" "perform_sync" "perform_bulk")
 (#set! name "?perform"))
((call receiver: (constant) @_queue method: (_) @runs arguments: (argument_list [(constant) (scope_resolution)] @object))
 (#eq? @_queue "Resque") (#any-of? @runs "enqueue" "enqueue_to" "enqueue_in" "enqueue_at") (#set! name "?perform"))
