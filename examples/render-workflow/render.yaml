services:
  - type: workflow
    name: release-workflow
    runtime: node
    region: oregon
    # The repository that you pushed this folder to.
    repo: https://github.com/YOUR-ACCOUNT/release-workflow
    buildCommand: npm install --include=dev && npm run build
    startCommand: node dist/main.js
    envVars:
      - key: LANGSMITH_API_KEY
        sync: false
