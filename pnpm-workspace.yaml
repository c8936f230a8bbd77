packages:
  - packages/*
  - apps/*

verifyDepsBeforeRun: install

allowBuilds:
  esbuild: false

permissions:
  acpx:
    skills: false
