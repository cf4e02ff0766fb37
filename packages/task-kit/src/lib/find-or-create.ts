import { hasCode } from "@render-lab/langsmith-port";

/** For resources with unique names. A conflict means that another caller, or a lost attempt, has just created it. */
export async function createOrFind<Resource>(
  create: () => Promise<Resource>,
  find: () => Promise<Resource | undefined>,
): Promise<Resource> {
  try {
    return await create();
  } catch (error) {
    const winner = hasCode(error, "conflict") ? await find() : undefined;
    if (winner) return winner;
    throw error;
  }
}

export async function findOrCreate<Resource>(
  find: () => Promise<Resource | undefined>,
  create: () => Promise<Resource>,
): Promise<Resource> {
  return (await find()) ?? createOrFind(create, find);
}
