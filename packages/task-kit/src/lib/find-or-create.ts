import { hasCode } from "@render-lab/langsmith-port";

/** For resources with unique names. A conflict means that another caller has just created it. */
export async function findOrCreate<Resource>(
  find: () => Promise<Resource | undefined>,
  create: () => Promise<Resource>,
): Promise<Resource> {
  const existing = await find();
  if (existing) return existing;
  try {
    return await create();
  } catch (error) {
    const winner = hasCode(error, "conflict") ? await find() : undefined;
    if (winner) return winner;
    throw error;
  }
}
