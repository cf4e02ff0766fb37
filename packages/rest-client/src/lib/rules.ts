import type { EvaluatorPort, JsonObject, RuleWrite } from "@render-lab/langsmith-port";
import { jsonRequest, path } from "./requests.ts";
import type { Transport } from "./transport.ts";

function ruleBody(rule: RuleWrite): JsonObject {
  return {
    ...rule.unmanaged,
    display_name: rule.name,
    evaluator_id: rule.evaluatorId,
    session_id: rule.projectId ?? undefined,
    dataset_id: rule.datasetId ?? undefined,
    sampling_rate: rule.samplingRate,
    filter: rule.filter,
    is_enabled: rule.enabled,
  };
}

export function ruleCalls(transport: Transport): Pick<EvaluatorPort, "createRule" | "updateRule" | "deleteRule"> {
  const rulePath = (ruleId: string): string => path`/api/v1/runs/rules/${ruleId}`;
  return {
    createRule: (rule, signal) =>
      transport.send(jsonRequest(transport, "POST", "/api/v1/runs/rules", { body: ruleBody(rule) }), undefined, signal),

    updateRule: (rule, signal) =>
      transport.send(jsonRequest(transport, "PATCH", rulePath(rule.id), { body: ruleBody(rule) }), undefined, signal),

    deleteRule: ({ ruleId }, signal) =>
      transport.send(jsonRequest(transport, "DELETE", rulePath(ruleId)), undefined, signal),
  };
}
