name: clte
description: Check that translations say what their source says.
inputs:
  arguments:
    description: >-
      Files and then flags for `clte check`, on one line or several. Quote a path that has spaces.
      Nothing is expanded. Without any it reads clte.toml.
      `--since origin/main` judges only what a pull request changes.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      id: python
      with:
        python-version: "3.12"
        update-environment: false
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/clte-cache
        key: clte-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}-${{ github.job }}
        restore-keys: clte-${{ runner.os }}-
    - name: Install clte
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/clte"
        "$RUNNER_TEMP/clte/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Fetch the history
      id: history
      shell: bash
      run: |
        if [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" = true ]; then
          git fetch --quiet --unshallow --no-recurse-submodules origin '+refs/heads/*:refs/remotes/origin/*' ||
            echo "::warning::The history could not be fetched. Give actions/checkout fetch-depth: 0."
        fi
    - name: Check the translations
      id: check
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        PYTHON: ${{ steps.python.outputs.python-path }}
        CLTE: ${{ runner.temp }}/clte/bin/clte
        CLTE_CACHE: ${{ runner.temp }}/clte-cache
        HF_HUB_CACHE: ${{ runner.temp }}/clte-cache/models
      run: |
        check() {
          "$PYTHON" -I -c '
        import os, shlex, sys
        try:
            words = shlex.split(os.environ["ARGUMENTS"].replace("\\\n", " "))
        except ValueError as error:
            print(f"The input `arguments` cannot be read: {error}.", file=sys.stderr)
            sys.exit(2)
        os.execvp(os.environ["CLTE"], ["clte", "check", *words, *sys.argv[1:]])
        ' "$@"
        }
        check --format markdown >>"$GITHUB_STEP_SUMMARY" || true
        check --format github
    - uses: actions/cache/save@v4
      if: always() && steps.cache.outputs.cache-primary-key
      with:
        path: ${{ runner.temp }}/clte-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
