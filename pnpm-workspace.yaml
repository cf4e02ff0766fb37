packages:
  - packages/*
  - examples/*
  - bench

catalog:
  langsmith: ^0.14.0
  valibot: ^1.6.0

# @renderinc/sdk is an optional peer that the workflow service brings; it stays out of the lockfile.
autoInstallPeers: false
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
