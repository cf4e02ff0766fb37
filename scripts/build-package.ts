// Builds the package in the current folder. Siblings are read as source, so packages build in any order.
import { spawnSync } from "node:child_process";
import { assertBundledAreCredited, bundle } from "./bundle.ts";
import { readManifest, readNotice, TSC } from "./workspace.ts";

const external = Object.keys(readManifest(".").dependencies ?? {});
assertBundledAreCredited(await bundle("dist", { entryPoints: ["src/*.ts"], external }), readNotice("."));
process.exitCode = spawnSync(process.execPath, [TSC], { stdio: "inherit" }).status ?? 1;
