- id: boardwright
  name: boardwright check
  description: Checks every board game in the repository
  language: rust
  # A theme or a table can break a spec that has not changed, and not every TOML file is a spec.
  entry: boardwright check .
  pass_filenames: false
  files: '(?i)\.(toml|md|txt|csv|tsv|xlsx?|ods)$'
