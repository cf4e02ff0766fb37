import { realpathSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import type { Release } from "./load-config.ts";
import { findRepository, gitRevision } from "./revision.ts";

export interface Identity {
  revision: string;
  experimentName: string;
}

/** Which experiment this command fills. The same code gives the same answer, which is how it resumes. */
export async function identify(
  release: Release,
  reportPaths: readonly string[],
  given: { name?: string; revision?: string },
): Promise<Identity> {
  const path = realpathSync(release.path);
  const root = await findRepository(dirname(path));
  const revision = given.revision ?? (root && (await gitRevision(root, reportPaths)));
  if (!revision) {
    const why = "so a change to your code could not be told from a resumed run";
    throw new Error(
      `git knows no repository at ${dirname(path)}, ${why}. Run git init, or pass --revision and change it with the code.`,
    );
  }
  // Two configs of one repository may run different apps on one dataset.
  const module = (root ? relative(root, path).replaceAll(sep, "/") : basename(path)).replace(/(\.config)?\.\w+$/, "");
  return {
    revision,
    experimentName: given.name ?? `${release.name ?? `${release.dataset.name}-${module}`}-${revision}`,
  };
}
