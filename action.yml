name: Check board games
description: Checks boardwright games with a prebuilt program, and puts each finding on its line in the pull request
inputs:
  games:
    description: The spec files or folders to check, one on each line
    default: .
  deny-warnings:
    description: Whether a warning fails the check too, true or false
    default: "false"
  release:
    description: The address or folder that holds a release's archives and SHA256SUMS. By default, the release of this action's version
    default: ""
  sha256:
    description: The checksum that the archive must have, or several for several systems. By default, SHA256SUMS is trusted
    default: ""
runs:
  using: composite
  steps:
    # Inputs reach the script as variables only, so no input is ever read as a command.
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
      env:
        GAMES: ${{ inputs.games }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
        RELEASE: ${{ inputs.release }}
        SHA256: ${{ inputs.sha256 }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
