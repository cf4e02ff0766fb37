// Builds the package in the current folder. Siblings are read as source, so packages build in any order.
import { execFileSync } from "node:child_process";
import { bundle } from "./bundle.ts";
import { TSC } from "./workspace.ts";

await bundle("dist", { entryPoints: ["src/*.ts"] });
execFileSync(process.execPath, [TSC], { stdio: "inherit" });
