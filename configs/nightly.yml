# A nightly forecast on GitHub Actions. Copy this file to .github/workflows/nightly.yml in the
# repository that holds your config and polls, and set the values under `env`.
#
# Each night it simulates, compares the result with the last one published, and commits the run,
# its report and the history. If a party moves too far, it publishes nothing and the job fails.
# Once you have checked the move, run it by hand with a higher limit.

name: Nightly forecast

on:
  schedule:
    - cron: "17 9 * * *" # in UTC
  workflow_dispatch:
    inputs:
      as_of:
        description: The last day whose polls count, as YYYY-MM-DD (blank for today)
      max_seat_change:
        description: The most seats that a party may move (blank for the usual limit)

env:
  CONFIG: election.yaml
  # Your copy of writsim: a folder or submodule of this repository, a wheel, or a git+https URL.
  WRITSIM_SOURCE: ./writsim
  TZ: America/Toronto # decides which day is today
  AS_OF: ${{ inputs.as_of }}
  MAX_SEAT_CHANGE: ${{ inputs.max_seat_change || 15 }}

permissions:
  contents: write

concurrency:
  group: nightly-forecast

defaults:
  run:
    shell: bash

jobs:
  forecast:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
          ref: ${{ github.ref }} # the branch as it is now, if this run waited for another

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install writsim
        run: python -m pip install "$WRITSIM_SOURCE"

      - name: Simulate
        run: |
          writsim simulate "$CONFIG" --as-of "${AS_OF:-$(date +%F)}" \
            --out tonight --history history.csv --report --quiet

      - name: Compare with the last published run
        run: |
          if [ -f published/run.json ]; then
            writsim diff published tonight --format markdown \
              --max-seat-change "$MAX_SEAT_CHANGE" | tee -a "$GITHUB_STEP_SUMMARY"
          fi

      - name: Keep tonight's run, published or not
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: tonight
          path: tonight

      - name: Publish
        run: |
          git rm -r --quiet --ignore-unmatch published
          cp -r tonight/. published
          git add published history.csv
          if ! git diff --cached --quiet; then
            git config user.name "Nightly forecast"
            git config user.email "nightly@example.invalid"
            git commit --quiet -m "Publish the nightly forecast"
            git pull --quiet --rebase
            git push --quiet
          fi
