import { LangSmithError, type LangSmithPort, type ProjectRecord, quote } from "@render-lab/langsmith-port";

/** The tracing project or the experiment with this id, or else with this name. */
export async function requireProject(
  port: LangSmithPort,
  { projectId, projectName: name = "" }: { projectId?: string | undefined; projectName?: string | undefined },
): Promise<ProjectRecord> {
  const project = await (projectId ? port.readProject({ projectId }) : port.findProject({ name }));
  if (project) return project;
  throw new LangSmithError("not_found", `no project is named ${quote(name)}. Check the name and the workspace.`);
}
