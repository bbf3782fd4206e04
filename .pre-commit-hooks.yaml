- id: clte
  name: clte check
  description: Check that the translations named in clte.toml say what their source says.
  entry: clte check
  language: python
  pass_filenames: false
  always_run: true
- id: clte-files
  name: clte check (PO, XLIFF, TMX, Qt, Xcode)
  description: Check that each entry of the changed translators' files says what its source says.
  entry: clte check --allow-empty  # a commit may change only files that are excluded, or not yet translated
  language: python
  files: \.(po|xlf|xliff|tmx|ts|xcstrings)$
  require_serial: true
