# pre-commit cannot build one crate of a Cargo workspace, so this runs the installed command.
- id: shadowgraph-check
  name: ShadowGraph constraints
  description: Fails if the code breaks a critical constraint. Needs `shadowgraph` on the PATH.
  entry: shadowgraph check
  language: system
  # A change to any file, or the deletion of one, can break a constraint on another.
  pass_filenames: false
  always_run: true
