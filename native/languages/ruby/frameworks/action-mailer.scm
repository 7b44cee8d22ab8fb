; Action Mailer: a mailer's class stands in for each method of its instances.

((call receiver: [(constant) (scope_resolution)] @owner method: (_) @runs) (#match? @owner "Mailer$") (#set! name "?="))
((call receiver: (call receiver: [(constant) (scope_resolution)] @owner method: (_) @_with) method: (_) @runs)
 (#match? @owner "Mailer$") (#eq? @_with "with") (#set! name "?="))
