name: clte
description: Check that translations say what their source says.
inputs:
  arguments:
    description: Files and flags for `clte check`, split at spaces. Without any it reads clte.toml.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      id: python
      with:
        python-version: "3.12"
        update-environment: false
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/clte-cache
        key: clte-${{ runner.os }}-${{ github.sha }}
        restore-keys: clte-${{ runner.os }}-
    - name: Install clte
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/clte"
        "$RUNNER_TEMP/clte/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the translations
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        CLTE: ${{ runner.temp }}/clte/bin/clte
        CLTE_CACHE: ${{ runner.temp }}/clte-cache
        HF_HUB_CACHE: ${{ runner.temp }}/clte-cache/models
      run: |
        read -ra arguments <<<"$ARGUMENTS"
        "$CLTE" check "${arguments[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" || true
        "$CLTE" check "${arguments[@]}" --format github
