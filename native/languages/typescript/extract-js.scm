; For files whose parameters declare no types.

[(call_expression) (new_expression)] @passes
