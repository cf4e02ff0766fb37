import { realpathSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { quoteSome } from "@render-lab/langsmith-port";
import { printNote } from "../terminal.ts";
import type { Release } from "./load-config.ts";
import { findRepository, gitRevision, isIgnored } from "./revision.ts";

export interface Identity {
  revision: string;
  experimentName: string;
}

async function deriveRevision(path: string, root: string | undefined, reportPaths: readonly string[]): Promise<string> {
  if (root === undefined || (await isIgnored(path))) {
    const [problem, wayOut] = root
      ? [`ignores ${path}`, "Stop ignoring it"]
      : [`knows no repository at ${dirname(path)}`, "Run git init"];
    const why = "so a change to your code could not be told from a resumed run";
    throw new Error(`git ${problem}, ${why}. ${wayOut}, or pass --revision and change it with the code.`);
  }
  const { revision, changed } = await gitRevision(root, reportPaths);
  if (changed.length > 0) {
    printNote(
      `Revision ${revision} includes the uncommitted ${quoteSome(changed)}. Ignore files that your app writes, or it cannot resume.`,
    );
  }
  return revision;
}

/** Which experiment this command fills. The same code gives the same answer, which is how it resumes. */
export async function identify(
  release: Release,
  reportPaths: readonly string[],
  given: { name?: string; revision?: string },
): Promise<Identity> {
  const path = realpathSync(release.path);
  const root = await findRepository(dirname(path));
  const revision = given.revision ?? (await deriveRevision(path, root, reportPaths));
  // Two configs of one repository may run different apps on one dataset.
  const module = (root ? relative(root, path).replaceAll(sep, "/") : basename(path)).replace(/(\.config)?\.\w+$/, "");
  return {
    revision,
    experimentName: given.name ?? `${release.name ?? `${release.dataset.name}-${module}`}-${revision}`,
  };
}
