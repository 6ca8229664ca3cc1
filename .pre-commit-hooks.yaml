- id: boardwright
  name: boardwright check
  description: Checks every board game in the repository
  language: rust
  entry: boardwright check .
  # A spec that has not changed can be broken by any file that it names, and also by one that is deleted or renamed.
  pass_filenames: false
  always_run: true
