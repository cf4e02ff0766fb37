interface Envelope<Type, Data> {
  /** The same in every delivery of one event. */
  id: string;
  type: Type;
  /** Unix seconds. */
  created: number;
  /** Shared by the events that one action caused. */
  request_id: string;
  data: Data;
}

interface ProjectReference {
  tenant_id: string;
  tenant_name: string;
  session_id: string;
  session_name: string;
  url: string;
}

export interface EngineIssue extends ProjectReference {
  id: string;
  name: string;
  description: string;
  /** 0 urgent, 1 high, 2 medium, 3 low. */
  severity: number;
}

interface IssueTrace {
  run_id: string;
  trace_id: string;
  start_time: string;
  comment?: string | null;
}

interface FailedAgentRun extends ProjectReference {
  thread_id: string;
  run_id?: string;
  status: string;
  error_message?: string;
  occurred_at: string;
}

export type IssueCreatedEvent = Envelope<"issue.created", { object: EngineIssue }>;
export type IssueTraceAddedEvent = Envelope<"issue.trace.added", { object: EngineIssue; trace: IssueTrace }>;
export type AgentRunFailedEvent = Envelope<"issue.agent_run.failed", { object: FailedAgentRun }>;

/**
 * An event of any other type. At run time `type` is the text that LangSmith sent. TypeScript cannot say "any string
 * but these three", and `string` would stop the others from narrowing, so compare `String(event.type)`.
 */
export type UnknownEngineEvent = Envelope<"(any other type)", Record<string, unknown>>;

export type EngineEvent = IssueCreatedEvent | IssueTraceAddedEvent | AgentRunFailedEvent | UnknownEngineEvent;
