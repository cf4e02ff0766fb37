#!/usr/bin/env node
import { runCli } from "./lib/run-cli.ts";

await runCli(process.argv.slice(2));
