name: Prepare
description: Install Python and the sandbox that marking runs in.
inputs:
  python:
    description: The version of Python.
    default: "3.12"
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python }}
        cache: pip
    - shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap fonts-dejavu-core
        # By default Ubuntu 24.04 denies bubblewrap the namespaces that it needs.
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
