rules:
  - {name: production, forbid: shell, max-paths: 20}
  - {name: with-tests, forbid: shell, include-tests: true, max-paths: 20}
