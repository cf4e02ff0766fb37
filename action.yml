name: LangSmith release check
description: Runs `langsmith-tasks release`, and shows its verdict in the job summary and in one comment on the pull request.

inputs:
  config:
    description: The release config, relative to working-directory.
    default: release.config.ts
  working-directory:
    description: The folder to run in. The command must be installed there or in a folder above.
    default: .
  no-baseline:
    description: If true, decides without a baseline. On the main branch, that records the first baseline or accepts a drop.
    default: "false"
  baseline:
    description: An experiment to compare with, in place of the last release of the main branch that passed.
    default: ""
  emulator:
    description: If true, needs no LangSmith key, and keeps the releases in GitHub's cache.
    default: "false"
  on-render:
    description: A Render task, as <workflow slug>/<name>, to run the release in. It needs RENDER_API_KEY in the step's env.
    default: ""
  label:
    description: Tells apart jobs that run one config, so that each has its own comment. By default, the job's matrix values.
    default: ${{ toJSON(matrix) }}
  artifact:
    description: If true, keeps the report files as an artifact. They hold your inputs and outputs, so by default a public repository keeps none.
    default: ""
  github-token:
    description: Writes the comment, for which it needs `pull-requests` write access. If empty, there is no comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: One of pass, fail, inconclusive, waiting (for human review) and none.
    value: ${{ steps.publish.outputs.verdict }}
  reports:
    description: The folder with the report files.
    value: ${{ steps.prepare.outputs.reports }}

# Inputs reach the scripts only as variables, never as part of a command.
runs:
  using: composite
  steps:
    - id: prepare
      name: Withdraw the earlier verdict
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/action/src/prepare.mjs"
      env:
        RELEASE_ACTION_INPUTS: ${{ toJSON(inputs) }}

    - id: restore
      name: Restore the emulator's releases
      if: inputs.emulator == 'true'
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: ${{ steps.prepare.outputs.cache-key }}
        restore-keys: ${{ steps.prepare.outputs.restore-keys }}

    # The one step that can fail the job. With `exec`, the signal of a cancelled job reaches the release.
    - id: release
      name: Run the release
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/action/src/release.mjs"
      env:
        RELEASE_ACTION_INPUTS: ${{ toJSON(inputs) }}
        RELEASE_ACTION_FOLDER: ${{ steps.prepare.outputs.folder }}

    - id: save
      name: Save the emulator's releases
      if: always() && steps.release.outputs.save-store == 'true'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: ${{ steps.prepare.outputs.cache-key }}

    - id: upload
      name: Keep the report
      if: always() && steps.release.outputs.upload == 'true'
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.prepare.outputs.artifact-name }}
        path: ${{ steps.prepare.outputs.reports }}
        overwrite: true

    - id: publish
      name: Show the verdict
      if: always()
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/action/src/publish.mjs"
      env:
        RELEASE_ACTION_INPUTS: ${{ toJSON(inputs) }}
        RELEASE_ACTION_FOLDER: ${{ steps.prepare.outputs.folder }}
        RELEASE_ACTION_ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
